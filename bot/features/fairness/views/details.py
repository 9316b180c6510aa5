"""How a round is checked and what that proves, with its record as JSON."""

import json

from bot.features.fairness.actions.checks import Checked
from bot.views.screen import Screen, Upload, embed_of
from bot.views.words import _
from engine.record import fair_deal
from engine.round import Round

_LONGEST_DESCRIPTION = 4096


def details_screen(checked: Checked) -> Screen:
    found, title = checked.finished, _("How the deal is checked")
    record, sections = found.past.record, _sections(checked)
    upload = Upload(f"round-{found.code}.json", (json.dumps(record, indent=2) + "\n").encode())
    attached = _("The round's record is attached. Any copy of the page can check it.")
    # JSON reads the escape as a backtick, which in a damaged record could end the code block.
    compact = json.dumps(record, separators=(",", ":")).replace("`", r"\u0060")
    block = f"```json\n{compact}\n```"
    if len(block) > _LONGEST_DESCRIPTION:
        block = _("Discord won't take the round's record as a file here.")
    as_text = Screen(embed=embed_of(title, sections, block))
    return Screen(embed=embed_of(title, sections, attached), upload=upload, as_text=as_text)


def _sections(checked: Checked) -> dict[str, str]:
    if not isinstance(checked.outcome, Round):
        return {}
    deal = fair_deal(checked.outcome)
    commitment = _("A hash of the secret and the shoe. The 🔒 digits are its first half.")
    secret = _("Hidden until the round ends. With the players' seeds, it decides every card.")
    if deal.format == 1:
        steering = _("This round has an older format, in which even a seed can't bind the host.")
    else:
        steering = _(
            "The host can't choose your cards if you play alone and set a new `/seed` after you "
            "see the 🔒 digits. In company, it could still use another seat to steer them."
        )
    unsealed = _("Bets, moves and rules are not sealed: compare them with what you saw.")
    return {
        _("Commitment"): f"{commitment}\n`{deal.commitment.hex()}`",
        _("The host's secret"): f"{secret}\n`{deal.secret.hex()}`",
        _("What this proves"): f"{steering} {unsealed}",
    }
