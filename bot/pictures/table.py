"""The picture of a table."""

from bot.pictures.badges import money, nameplate, pill, word_ink
from bot.pictures.cards import spread
from bot.pictures.felt import RAIL, felt, ribbon
from bot.pictures.layout import Box, Spot, plan, spots
from bot.pictures.lettering import drawable, fitted, row
from bot.pictures.palette import Sprite, paste, png
from bot.pictures.scene import Scene, ShownHand
from bot.pictures.themes import Ink, Theme

_PANEL = 216


def draw_table(scene: Scene, theme: Theme) -> bytes:
    """A PNG whose size depends only on the number of seats."""
    table = plan(len(scene.seats))
    sheet = felt(table.width, table.height)
    paste(sheet, ribbon(scene.motto, table.width - 2 * RAIL), RAIL, table.ribbon_top)
    _beside(sheet, table.dealer, nameplate(scene.dealer_name, "", "", 28, _PANEL), scene.dealer)
    drawn = spots(scene.seats)
    for spot, box in zip(drawn, table.boxes(len(drawn)), strict=True):
        name = drawable(spot.seat.name) or spot.seat.stand_in
        if box.width == table.dealer.width:
            _beside(sheet, box, nameplate(name, spot.which, spot.insurance, 28, _PANEL), spot.hand)
        else:
            _stacked(sheet, box, name, spot)
    return png(sheet, theme)


def _beside(sheet: Sprite, box: Box, name: Sprite, hand: ShownHand) -> None:
    """A hand with a row to itself: words on the left, cards on the right."""
    lines = [name, pill(hand.total, "", hand.standing, 40, _PANEL)]
    if hand.status:
        lines.append(fitted(hand.status, 24, word_ink(hand.standing), Ink.FELT, _PANEL))
    if hand.stake:
        lines.append(money(hand.stake, hand.net, hand.doubled, 28, _PANEL))
    top = box.top + (box.height - sum(len(line) + 4 for line in lines)) // 2
    for line in lines:
        top = _centre(sheet, line, box.left, top, _PANEL, len(line) + 4)
    left, width = box.left + _PANEL + 8, box.width - _PANEL - 8
    _centre(sheet, spread(hand.cards, width, box.height), left, box.top, width, box.height)


def _stacked(sheet: Sprite, box: Box, name: str, spot: Spot) -> None:
    """A hand that shares its row: name, cards, total, money."""
    hand, room = spot.hand, box.width - 4
    lines = [
        (nameplate(name, spot.which, spot.insurance, 24, room - 6), 31),
        (pill(hand.total, hand.status, hand.standing, 26, room), 37),
        (money(hand.stake, hand.net, hand.doubled, 22, room - 10), 29),
    ]
    if spot.others:
        each = (room + 3) // len(spot.others) - 3
        totals = [pill(other.total, "", other.standing, 18, each) for other in spot.others]
        lines.insert(2, (row(totals, 3, Ink.FELT), 26))
    left_over = box.height - sum(height for _, height in lines)
    lines.insert(1, (spread(hand.cards, room, left_over), left_over))
    top = box.top
    for line, height in lines:
        top = _centre(sheet, line, box.left, top, box.width, height)


def _centre(sheet: Sprite, sprite: Sprite, left: int, top: int, width: int, height: int) -> int:
    """Paste in the middle of a space, and return where the space ends."""
    tall, wide = sprite.shape
    paste(sheet, sprite, left + (width - wide) // 2, top + (height - tall) // 2)
    return top + height
