"""The errors. Each holds faults as data, and is worded when it is shown."""

from dataclasses import dataclass
from typing import Any

from samurai_sim.words import reasons
from samurai_sim.words.reasons import Reason, capital, printable, say, sentence

KeyPath = tuple[str | int, ...]

_MOST_SHOWN = 100


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong, and where: the keys that lead to it, then its file and line if it has them."""

    why: Reason
    path: KeyPath = ()
    file: str | None = None
    line: int | None = None
    entry: KeyPath = ()
    """For a fault found after loading: the formation, piece or step at fault, so that its line can be found."""

    def __str__(self) -> str:
        place = [printable(self.file)] if self.file else []
        if self.line:
            place.append(say("form.line", line=self.line))
        keys = printable(".".join(key for key in self.path if isinstance(key, str)))
        text = sentence(str(self.why))
        if not place and not keys and not self.why.starts_with_a_name:
            text = capital(text)
        parts = (", ".join(place), keys, text)
        return say("form.colon").join(part for part in parts if part)


class SamuraiError(Exception):
    """The base of every error that this package raises."""

    def __init__(self, *faults: Fault | Reason | str) -> None:
        super().__init__(*faults)
        self.faults = tuple(map(_as_fault, faults))

    def __str__(self) -> str:
        lines = [str(fault) for fault in self.faults[:_MOST_SHOWN]]
        if len(self.faults) > _MOST_SHOWN:
            lines.append(say("error.more", count=len(self.faults) - _MOST_SHOWN))
        return "\n".join(lines)

    def explain(self, *, lang: str | None = None) -> str:
        """The message, in `lang` or else in the language in force."""
        with reasons.overriding(known_language(lang)):
            return str(self)

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback through our code."""
        return [f"{type(self).__name__}: {self}"]


class ScenarioError(SamuraiError, ValueError):
    """A bad file, name, value or placement."""


class UnknownNameError(ScenarioError, KeyError):
    """A name that is not on the table. It is a `KeyError` too, so that `Mapping.get` works."""


class RuleError(SamuraiError):
    """An action that the rules forbid."""


class HuntError(SamuraiError):
    """A hunt's question raised an error. `scenario` is the table that it was asked about."""

    scenario: Any = None

    def _render_traceback_(self) -> list[str]:
        import traceback  # the fault is in the designer's question, so they need to see where

        return [*traceback.format_exception(self.__cause__ or self), *super()._render_traceback_()]


def known_language(lang: object) -> str:
    """The code of a language that we speak, from `fr`, `FR` or `fr_FR`. None means the one in force."""
    if lang is None:
        return reasons.language()
    code = str(lang).strip().lower().replace("-", "_").partition("_")[0]
    if code not in reasons.LANGUAGES:
        raise ScenarioError(Reason("error.language", given=str(lang), options=reasons.LANGUAGES))
    return code


def set_language(lang: str) -> None:
    """Choose the language of every figure, table, reason and error from now on: `lang` is "en" or "fr".

    >>> ss.set_language("fr")
    >>> ss.shoot(ss.example("rulebook_example"), "Shot")["Horse"].reason
    'la plus proche des cibles possibles, à 3 UD'
    >>> ss.set_language("en")
    """
    reasons.set_default(known_language(lang))


def _as_fault(fault: Fault | Reason | str) -> Fault:
    if isinstance(fault, Fault):
        return fault
    return Fault(fault if isinstance(fault, Reason) else Reason("form.text", text=fault))
