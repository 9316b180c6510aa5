from bot.pictures.palette import blank
from bot.pictures.sprite_cache import SpriteCache
from bot.pictures.themes import Ink


def test_a_full_cache_drops_its_oldest_sprite():
    cache, drawn = SpriteCache(25_000), []

    @cache.keep
    def square(name):
        drawn.append(name)
        return blank(100, 100, Ink.FELT)

    for name in "ababcba":
        square(name)
        assert cache.used <= cache.room
    assert drawn == list("abca")
