"""Resolves an ambiguous number or date by the other values in its column."""

from dataclasses import dataclass

from .patterns import CENTS, HUNDREDS


@dataclass
class Interpretation:
    """With neither `value` nor `by_notation`, the text is not a number or a date."""

    value: object = None
    #: The notation that the text proves or hints at: a decimal mark, or "day" or "month" first.
    evidence: str = None
    #: The value in each notation, if the text is ambiguous.
    by_notation: dict = None
    #: The notation to use without proof, and below, in a column whose only evidence is a hint.
    likely: str = None
    beside_cents: str = None
    beside_hundreds: str = None
    currency: str = None

    def resolve(self, notation=None):
        return self.by_notation.get(notation or self.likely) if self.by_notation else self.value

    def resolve_in_column(self, column_evidence):
        """Returns the value, given the evidence of all the values in its column."""
        if not self.by_notation:
            return self.value
        proven, *other = [notation for notation in self.by_notation if notation in column_evidence] or [None]
        if other:
            return None
        if CENTS in column_evidence and proven != ".":
            return self.by_notation.get(self.beside_cents) if proven in (None, self.beside_cents) else None
        return self.by_notation.get(proven or self.likely or (self.beside_hundreds if HUNDREDS in column_evidence else None))
