"""Real lengths, and the size of a UD by which they are converted."""

import math
import re
from contextlib import AbstractContextManager
from contextvars import ContextVar
from fractions import Fraction
from typing import Self

from samurai_sim.words import spelling
from samurai_sim.words.reasons import holding

MILLIMETRES = {
    "mm": Fraction(1),
    "cm": Fraction(10),
    "m": Fraction(1000),
    "in": Fraction("25.4"),
    "ft": Fraction("304.8"),
}
UNSETTLED = math.nan
"""The size of a UD while a later layer of rules may still set it. Real lengths are then checked but not converted."""
NO_RULES = 0.0
"""The size of a UD where no rules are at hand, as in the constructor of a formation."""

_SPELLINGS = {
    spelling.fold(other): unit
    for unit, others in {
        "mm": "mm millimetre millimetres millimeter millimeters",
        "cm": "cm centimetre centimetres centimeter centimeters",
        "m": "m metre metres meter meters",
        "in": "in in. inch inches \" '' ″ ” po pouce pouces",
        "ft": "ft ft. foot feet ' ′ ’ pi pied pieds",
    }.items()
    for other in others.split()
}
_TIMES = re.compile(r"\s*[x×*]\s*", re.I)

_ud: ContextVar[float | None] = ContextVar("ud", default=NO_RULES)


class Converted(float):
    """A length in UD that was `typed` as a real one, of `mm` millimetres. Saving writes it so while that holds."""

    typed: str
    mm: Fraction

    def __new__(cls, value: float, typed: str, mm: Fraction) -> Self:
        length = super().__new__(cls, value)
        length.typed, length.mm = typed, mm
        return length

    def __reduce__(self) -> tuple[type[Self], tuple[float, str, Fraction]]:
        return type(self), (float(self), self.typed, self.mm)

    def holds_under(self, ud_mm: float | None) -> bool:
        """Whether the typed text still gives this length."""
        return ud_mm is not None and in_ud(self.mm, ud_mm) == self


def scaled(ud_mm: float | None) -> AbstractContextManager[None]:
    """Within the block, readers convert real lengths by a UD of that many millimetres. With None, they refuse them."""
    return holding(_ud, ud_mm)


def ud_in_force() -> float | None:
    return _ud.get()


def unit_of(typed: str) -> str | None:
    """The real unit that a word or a sign stands for, if any."""
    return _SPELLINGS.get(spelling.fold(typed))


def in_ud(mm: Fraction, ud_mm: float) -> float:
    """By fractions, so that 12.4 cm at 4 cm is the very number that 3.1 is."""
    return float(mm / Fraction(repr(ud_mm)))


def sides_of(size: str) -> list[str]:
    """`40 x 80 mm` as `40 mm` and `80 mm`. A side with no unit takes that of the last."""
    *first, last = _TIMES.split(size[:400].strip())
    unit = re.search(r"\D*$", last)
    return [*(side + unit[0] if unit and side[-1:].isdigit() else side for side in first), last]
