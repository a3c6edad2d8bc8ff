"""Decides a value that can be read two ways by the others in its column."""

from dataclasses import dataclass

from .words import CENTS, HUNDREDS


@dataclass
class Reading:
    """With neither `value` nor `either`, the text is not a number or a date."""

    value: object = None
    #: The way of writing that it proves or hints at.
    shows: str = None
    #: What it is in each way, where the text alone cannot tell.
    either: dict = None
    #: Its way without proof, and in a column that shows only a hint.
    usual: str = None
    beside_cents: str = None
    beside_hundreds: str = None
    currency: str = None

    def decided(self, way=None):
        return self.either.get(way or self.usual) if self.either else self.value

    def among(self, shown):
        """`shown` is what its column's values show."""
        if not self.either:
            return self.value
        proven, *other = [way for way in self.either if way in shown] or [None]
        if other:
            return None
        if CENTS in shown and proven != ".":
            return self.either.get(self.beside_cents) if proven in (None, self.beside_cents) else None
        return self.either.get(proven or self.usual or (self.beside_hundreds if HUNDREDS in shown else None))
