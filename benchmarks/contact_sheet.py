"""Draw every layout and theme on one sheet, to be looked at.

python -m benchmarks.contact_sheet sheet.png [--width 320]
"""

import argparse
from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.pictures.scene import Scene
from bot.pictures.table import draw_table
from bot.pictures.themes import Theme
from bot.views.scene import scene
from engine.cards import Card
from engine.round import Round
from engine.rules import PRESETS
from engine.seat import Move
from engine.shoe import Shoe, Stack

NAMES = ("Maya", "Jonathan", "Søren", "Олена", "小明", "🎲 Lucky 🎲", "The Count of Monte Carlo")
_MOVES = {"h": "hit", "s": "stand", "d": "double", "p": "split", "r": "surrender"}
_MOVES |= {"y": "insure", "n": "decline"}


def played(cards: str, bets: list[int], moves: str = "") -> Scene:
    """`moves` has a word for each turn: a seat's number, then a letter for each move."""
    rules, stack = PRESETS["vegas"], Stack(tuple(map(Card.parse, cards.split())))
    round = Round.deal(rules, Shoe.full(rules.decks), stack, [10 * bet for bet in bets])
    for turn in moves.split():
        for letter in turn[1:]:
            round = round.play(int(turn[0]) - 1, Move(_MOVES[letter]))
    return scene(round, NAMES)


_SEVEN = "AH 4S 9C 6D TS 5C QD KC KS TH TD 5H 6C 2H JC 7D QD 9S 4C 9D"
_BETS = [100, 50, 25, 200, 1000, 0, 10_000]
_SPLITS = (
    "8S 8H 8D 8C 8S 8H 8D AC 8C 8S 8H 8D 8C 8S 8H 6D "
    "8D 8C TS AH 3D KH 8S 8H QS 9H 2D 5H 8D 8C JS 6H KD AD TC"
)

SCENES = {
    "one seat, to move": played("AH KC 2S 7D 4D", [100], "1h"),
    "one seat, natural": played("AS QH JD JS", [250]),
    "one seat, insured": played("KH AC QS 5D 4H 9S 7C", [100], "1ys"),
    "twelve cards": played("AS 9H AH 8D AD AC 2S 2H 2D 2C AS AH 3C AD", [0], "1hhhhhhhhhh"),
    "one seat, split": played("8S 6H 8D TC 3H QC AD", [100], "1pd"),
    "one seat, four hands": played(
        "8S 6H 8D TC 8H 8C 3H QC TD 5S KD 2C 2D 3S 4H 2S", [5000], "1pppdshhhhs"
    ),
    "two seats": played("JH TD AS QC 6S 9D", [100, 40], "1y"),
    "three seats": played("KD 9S 5H 7C QS 7H 6D TC JC", [100, 40, 500], "2r 3d"),
    "two seats, folded": played(
        "8H 9S 7C 8S 9H TC 8C 8D TD 9D 9S KS 2S 3S", [100, 4000], "1pppssss 2p"
    ),
    "three seats, split": played(
        "8H KS 5D 7C 8S QH 6D TC 3C TD 9D 9S", [100, 40, 500], "1pds 2s 3d"
    ),
    "four seats": played("AH 9S KD 5C 7C 6S 7H QS 6H TC 4D 9D", [100, 40, 500, 20], "2h 4d"),
    "five seats": played(
        "AS 9S KH 2D 7C 5D AH 9H JS 3C 7S TC 3D 2S 2H 4D 3H", [10, 20, 30, 40, 50], "2p 3s 4hhhh"
    ),
    "seven seats, playing": played(_SEVEN, _BETS, "2h 3s 4d 5r 6h"),
    "seven seats, settled": played(_SEVEN.replace("7D", "9D"), _BETS, "2h 3s 4d 5r 6hhs 7s"),
    "seven seats, folded": played(
        _SPLITS, _BETS, "1y 2n 3n 4n 5y 6n 7y 1pppssss 2pppssh 3pppsh 5p"
    ),
}


def sheet(pictures: list[bytes], width: int, across: int) -> Image.Image:
    images = [Image.open(BytesIO(picture)).convert("RGB") for picture in pictures]
    for image in images:
        image.thumbnail((width, 4 * width), Image.Resampling.LANCZOS)
    rows = [images[first : first + across] for first in range(0, len(images), across)]
    heights = [max(image.height for image in row) + 12 for row in rows]
    page = Image.new("RGB", (across * (width + 12) + 12, sum(heights) + 12), "#313338")
    for down, row in enumerate(rows):
        for along, image in enumerate(row):
            page.paste(image, (12 + along * (width + 12), 12 + sum(heights[:down])))
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw every layout and theme on one sheet.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--width", type=int, default=720, help="of each picture; a phone's is 320")
    parser.add_argument("--theme", type=Theme, choices=list(Theme), help="default: each in turn")
    options = parser.parse_args()
    themes = [options.theme] if options.theme else list(Theme)
    pictures = [draw_table(s, themes[n % len(themes)]) for n, s in enumerate(SCENES.values())]
    sheet(pictures, options.width, across=3).save(options.file, quality=90)


if __name__ == "__main__":
    main()
