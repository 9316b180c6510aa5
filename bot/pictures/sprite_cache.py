"""Sprites kept for reuse, within a fixed number of bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import TypeVarTuple

from bot.pictures.palette import Sprite

_Arguments = TypeVarTuple("_Arguments")
_OVERHEAD = 500  # This is a high estimate of the bytes in a key and an array's header.


class SpriteCache:
    """A full cache drops its oldest sprite, so a lookup does not have to record each use."""

    def __init__(self, room: int) -> None:
        self.room = room
        self.used = 0
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()
        self._lock = Lock()

    def keep(self, draw: Callable[[*_Arguments], Sprite]) -> Callable[[*_Arguments], Sprite]:
        @wraps(draw)
        def kept(*arguments: *_Arguments) -> Sprite:
            sprite = self._sprites.get(key := (draw, arguments))
            return self._add(key, draw(*arguments)) if sprite is None else sprite

        return kept

    def _add(self, key: Hashable, drawn: Sprite) -> Sprite:
        sprite = drawn.copy()  # A slice would keep the whole array that it was cut from in memory.
        sprite.flags.writeable = False
        with self._lock:
            if self._sprites.setdefault(key, sprite) is sprite:
                self.used += sprite.nbytes + _OVERHEAD
            while self.used > self.room:
                self.used -= self._sprites.popitem(last=False)[1].nbytes + _OVERHEAD
        return sprite


# The caches are separate, so that new names and amounts never evict artwork that is slow to draw.
ARTWORK = SpriteCache(3_500_000)
LETTERS = SpriteCache(1_000_000)
WORDS = SpriteCache(1_500_000)
