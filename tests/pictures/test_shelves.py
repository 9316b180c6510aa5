from bot.pictures.palette import blank
from bot.pictures.shelves import Shelf
from bot.pictures.themes import Ink


def test_a_full_shelf_drops_its_oldest_sprite():
    shelf, drawn = Shelf(25_000), []

    @shelf.keep
    def square(name):
        drawn.append(name)
        return blank(100, 100, Ink.FELT)

    for name in "ababcba":
        square(name)
        assert shelf.used <= shelf.room
    assert drawn == list("abca")
