"""A player's record. The words tell all of it, and the chart adds how it came about."""

from decimal import Decimal

from bot.features.stats.actions import NoStats, Stats, StatsArePersonal
from bot.pictures.themes import Theme
from bot.pictures.winnings import Captions, draw_winnings
from bot.store.habits import Habit
from bot.store.reviews import Winnings
from bot.store.standings import Career
from bot.views.refusals import explain
from bot.views.screen import Screen, Upload, button, embed_of
from bot.views.situations import situation_name
from bot.views.words import _, chips, move_name, ngettext, number, percent, plain, signed
from engine.chips import CHIP

_ROUNDS_TO_CHART = 3
"""Fewer make no curve, and say nothing of luck."""


def stats_screen(stats: Stats) -> Screen:
    career = stats.career
    course = stats.course if stats.course and stats.course[-1].nth >= _ROUNDS_TO_CHART else ()
    title = _("Stats for {name}").format(name=plain(stats.name))
    sections = {
        _("Rounds in a row"): _streaks(career),
        _("Accuracy"): _accuracy(career),
        _("Costliest habit"): _habit(stats.habit) if stats.habit else "",
        _("Luck or skill?"): _luck(course[-1]) if course else "",
    }
    embed = embed_of(title, sections, _results(career))
    notes = [_("All seasons. Free hands don't count.")]
    if career.unreviewed:
        notes.append(_("The latest rounds are still being reviewed."))
    embed.set_footer(text=" ".join(notes))
    picture = None
    if course and stats.theme:
        picture = _chart(course, Theme(stats.theme))
        embed.set_image(url=picture.url)
    rows = [[button(_("Share"), "stats-share")]] if stats.own else []
    return Screen(embed=embed, rows=rows, upload=picture)


def _results(career: Career) -> str:
    rounds = career.rounds
    played = ngettext(
        "**{rounds}** round · Net **{net}**",
        "**{rounds}** rounds · Net **{net}**",
        rounds,
    )
    outcomes = _("Won **{wins}** ({share}) · Pushed **{pushes}** · Lost **{losses}**").format(
        wins=number(career.wins),
        share=percent(career.wins / rounds),
        pushes=number(career.pushes),
        losses=number(rounds - career.wins - career.pushes),
    )
    naturals = _("Blackjacks: **{count}**").format(count=number(career.naturals))
    played = played.format(rounds=number(rounds), net=signed(career.profit))
    return f"{played}\n{outcomes}\n{naturals}"


def _streaks(career: Career) -> str:
    longest = _("Longest: **{wins}** won, **{losses}** lost")
    longest = longest.format(wins=career.best_streak, losses=-career.worst_streak)
    if not career.streak:
        return longest
    now = _("Now: **{count}** won") if career.streak > 0 else _("Now: **{count}** lost")
    return f"{now.format(count=abs(career.streak))}\n{longest}"


def _accuracy(career: Career) -> str:
    if not (made := career.decisions):
        return ""
    right = career.right_decisions
    # Rounded down, so that only flawless play shows as 100%.
    line = _("**{share}** best moves: {right} of {made}, without hints").format(
        share=percent(1000 * right // made / 1000, 1), right=number(right), made=number(made)
    )
    lost = _("**{share}** of a bet given up per decision")
    return f"{line}\n{lost.format(share=percent(career.bets_lost / made, 2))}"


def _habit(habit: Habit) -> str:
    what = _("{situation}: **{move}** instead of **{best}**").format(
        situation=situation_name(habit.situation),
        move=move_name(habit.move),
        best=move_name(habit.best),
    )
    cost = ngettext(
        "{times} time, at an expected cost of **{chips}** chips",
        "{times} times, at an expected cost of **{chips}** chips",
        habit.times,
    )
    amount = chips(round(habit.cost)) if habit.cost >= 1 else "<" + number(Decimal(1) / CHIP)
    return f"{what}\n{cost.format(times=number(habit.times), chips=amount)}"


def _luck(so_far: Winnings) -> str:
    """Each part is rounded first, so that the sum on show adds up."""
    parts = {
        _("House edge: {chips}"): -round(so_far.to_edge),
        _("Mistakes: {chips}"): -round(so_far.to_mistakes),
    }
    if timeouts := round(so_far.to_clock):
        parts[_("Running out of time: {chips}")] = -timeouts
    expected = sum(parts.values())
    parts[_("Expected: **{chips}**")] = expected
    parts[_("Luck: {chips}")] = so_far.won - expected
    parts[_("Actual: **{chips}**")] = so_far.won
    return "\n".join(line.format(chips=signed(amount)) for line, amount in parts.items())


def _chart(course: tuple[Winnings, ...], theme: Theme) -> Upload:
    actual, expected = [each.won for each in course], [each.expected for each in course]
    captions = Captions(_("Actual"), _("Expected"), _("Rounds"))
    png = draw_winnings(actual, expected, captions, _level, number, theme, course[-1].nth)
    alt_text = _(
        "A chart of winnings from round to round. Actual winnings range from about {low} to "
        "{high} chips, and end at {actual}. Expected winnings end at about {expected}."
    ).format(
        low=signed(min(0, *actual)),
        high=signed(max(0, *actual)),
        actual=signed(actual[-1]),
        expected=signed(round(expected[-1])),
    )
    return Upload("winnings.png", png, alt_text)


def _level(amount: int) -> str:
    return signed(amount) if amount else number(0)


@explain.register
def _no_stats(refusal: NoStats) -> str:
    if refusal.own:
        return _("You haven't played a round for chips here yet. `/blackjack` deals you one.")
    return _("That player hasn't played a round for chips here yet.")


@explain.register
def _personal(refusal: StatsArePersonal) -> str:
    return _("Here everyone plays with a personal wallet, so you can only see your own stats.")
