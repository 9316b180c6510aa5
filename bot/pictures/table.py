"""The picture of a table."""

from io import BytesIO

from PIL import Image, ImageDraw

from bot.pictures.scene import Scene
from bot.pictures.themes import Theme

_FELTS = dict(zip(Theme, ("#11573f", "#1b2a52", "#5c1829", "#000000"), strict=True))


def draw_table(scene: Scene, theme: Theme) -> bytes:
    image = Image.new("P", (640, 400), _FELTS[theme])
    hands = [scene.dealer, *(hand for seat in scene.seats for hand in seat.hands)]
    for row, hand in enumerate(hands):
        cards = " ".join(str(card or "??") for card in hand.cards)
        ImageDraw.Draw(image).text((20, 10 + 13 * row), f"{cards} {hand.total}", "white")
    image.save(png := BytesIO(), "PNG")
    return png.getvalue()
