"""Reasons as data, and the one place that puts them into words.

A template is a string from a file in `en/` or `fr/`, with braces as in `str.format`. Beyond `{name}`, it can say:

- `{n:base|bases}` for a counted noun, and `{words:or}` for alternatives;
- `{status:status}` to look a word up in that section. A troop, weapon or kind gets the designer's label, if any;
- `{x:length}`, `{x:bare_length}`, `{x:area}` and `{at:point}` for what is measured, in the units in force;
- `{x:exact}` and `{x:exact_length}` for an unrounded number;
- `{names:quoted}` for names in quotation marks, where French would want an article before them;
- in French, `{name:de}` for "de Cavaliers" or "d'Archers", and likewise `{name:que}`.

A template that names a file's key has a twin under `[in_forms]`, which names the studio's field in its place.
A sentence gives as many decimals as tell its numbers apart. Its fact `beside` holds more, which are not shown.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, TypeVar

T = TypeVar("T")

LANGUAGES = ("en", "fr")

# Control characters, line separators, direction overrides, and what XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_VOWEL = re.compile("[aeiouàâéèêîôōûœ]", re.I)
_MOST_DECIMALS = 6


@dataclass(frozen=True)
class Phrasing:
    """How one scenario has things put: the unit of its lengths, and its labels as `(section, word, label)`."""

    unit: str = "UD"
    per_ud: float = 1.0
    labels: tuple[tuple[str, str, str], ...] = ()


PLAIN = Phrasing()

_default = "en"
_override: ContextVar[str | None] = ContextVar("language", default=None)
_in_forms: ContextVar[bool] = ContextVar("in_forms", default=False)
_phrasing: ContextVar[Phrasing | None] = ContextVar("phrasing", default=None)


@dataclass(frozen=True, init=False)
class Reason:
    """A sentence not yet worded: the code of a template, with its names and numbers."""

    code: str
    facts: tuple[tuple[str, Any], ...]
    phrasing: Phrasing | None = field(default=None, compare=False)

    def __init__(self, code: str, phrasing: Phrasing | None = None, /, **facts: Any) -> None:
        vars(self).update(code=code, facts=tuple(facts.items()), phrasing=phrasing)  # it is frozen

    def phrased(self, phrasing: Phrasing) -> "Reason":
        """This reason, to be given in a scenario's units and labels unless others are in force when it is worded."""
        return self if phrasing is PLAIN else type(self)(self.code, phrasing, **dict(self.facts))

    @property
    def starts_with_a_name(self) -> bool:
        """A name keeps its case, even at the start of a sentence."""
        opening = re.match(r"\{(?!what)(\w+)", templates(language())[self.code])
        first = dict(self.facts).get(opening[1]) if opening else None
        return first.starts_with_a_name if isinstance(first, Reason) else bool(opening)

    def __str__(self) -> str:
        if self.phrasing is None:
            return _worded(self.code, dict(self.facts))
        with phrased(self.phrasing):
            return _worded(self.code, dict(self.facts))


def say(code: str, /, **facts: Any) -> str:
    """Word a template in the language in force."""
    return _worded(code, facts)


def term(section: str, word: str) -> str:
    """One of the game's words: the designer's label for it, or else ours in the language in force."""
    for of, key, label in phrasing().labels:
        if key == word and of == section:
            return printable(label)
    ours = templates(language()).get(f"{section}.{word}")
    return printable(word) if ours is None else ours


def number(value: float, decimals: int = 2, *, padded: bool = False) -> str:
    """A number with the language's decimal mark, and without trailing zeros unless it is `padded`."""
    text = f"{round(value, decimals) + 0.0:.{decimals}f}"
    if "." in text and not padded:
        text = text.rstrip("0").rstrip(".")
    return text.replace(".", templates(language())["form.decimal"])


def length(value: float, beside: Iterable[float] = ()) -> str:
    """A length in UD, given in the units in force, with the digits that tell it from those `beside` it."""
    return say("form.length", value=float(value), beside=tuple(beside))


def sentence(text: str) -> str:
    """Close a clause with a full stop, unless it has its own."""
    return text if text.endswith((".", "?")) else text + "."


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """Users' text, with anything that could drive a terminal spelt out as an escape."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def language() -> str:
    return _override.get() or _default


def set_default(lang: str) -> None:
    global _default
    _default = lang


def phrasing() -> Phrasing:
    return _phrasing.get() or PLAIN


def phrasing_of(value: Any) -> Phrasing | None:
    """A value's own `phrasing`, or else that of its `scenario`, if it has either."""
    return getattr(value, "phrasing", None) or getattr(getattr(value, "scenario", None), "phrasing", None)


@contextmanager
def overriding(lang: str) -> Iterator[None]:
    with holding(_override, lang):
        yield


@contextmanager
def in_forms() -> Iterator[None]:
    """Speak to someone who has seen the studio's forms, and no file."""
    with holding(_in_forms, True):
        yield


@contextmanager
def phrased(wanted: Phrasing | None) -> Iterator[None]:
    """Put a phrasing in force. The outermost wins, so that one figure or report has one unit throughout."""
    with holding(_phrasing, _phrasing.get() or wanted):
        yield


@contextmanager
def only_phrased(wanted: Phrasing) -> Iterator[None]:
    """For one table on a page of several, whatever is in force around it."""
    with holding(_phrasing, wanted):
        yield


@contextmanager
def holding(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


@cache
def templates(lang: str) -> dict[str, str]:
    """Every template of a language. Its files go by topic, and several may add to one section."""
    return {
        f"{section}.{key}": text
        for path in sorted(Path(__file__).with_name(lang).glob("*.toml"))
        for section, texts in tomllib.loads(path.read_text(encoding="utf-8")).items()
        for key, text in texts.items()
    }


def decimals_for(value: float, others: Iterable[float]) -> int:
    """Two decimals, or as many as keep a sentence from saying that 4 UD is beyond a range of 4."""
    near = [other for other in (0.0, *others) if 0 < abs(other - value) <= 0.011]
    if not near:
        return 2
    near = [other for other in near if round(other, _MOST_DECIMALS) != round(value, _MOST_DECIMALS)]
    return next(n for n in range(2, _MOST_DECIMALS + 1) if all(round(value, n) != round(other, n) for other in near))


def _worded(code: str, facts: dict[str, Any]) -> str:
    wording, text, known = _Wording(facts), "", templates(language())
    for literal, name, format_spec, _ in _parsed((_in_forms.get() and known.get(f"in_forms.{code}")) or known[code]):
        text += literal if name is None else literal + wording.format_field(facts[name], format_spec or "")
    return text


@cache
def _parsed(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(template))


class _Wording:
    """Puts each fact of one sentence into words."""

    def __init__(self, facts: dict[str, Any]) -> None:
        self.numbers = [value for value in (*facts.values(), *facts.get("beside", ())) if isinstance(value, float)]

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            singular = value < 2 if language() == "fr" else value == 1
            return f"{self.format_field(value, '')} {one if singular else many}"
        if format_spec == "quoted":
            names = value if isinstance(value, tuple) else (value,)
            return self._listed([Reason("form.quoted", text=name) for name in names], "and")
        if format_spec in ("de", "que"):
            text = self.format_field(value, "")
            return (format_spec[:-1] + "'" if _VOWEL.match(text) else format_spec + " ") + text
        if format_spec in ("length", "exact_length", "bare_length", "area", "point"):
            return self._measured(value, format_spec)
        if isinstance(value, tuple):
            return self._listed(value, format_spec or "and")
        if isinstance(value, float):
            return number(value, _MOST_DECIMALS if format_spec == "exact" else decimals_for(value, self.numbers))
        if isinstance(value, Reason):
            return str(value)
        return term(format_spec, value) if format_spec else printable(str(value))

    def _measured(self, value: Any, form: str) -> str:
        units = phrasing()
        unit, scale = term("unit", units.unit), units.per_ud
        if isinstance(value, str):
            return f"{value} {unit}"
        if form == "point":
            text = say("form.point", x=float(value[0] * scale), y=float(value[1] * scale))
            return text if units.unit == "UD" else f"{text} {unit}"
        if form == "area":
            return say("form.area", value=float(value * scale**2), unit=unit)
        others = self.numbers if scale == 1 else [other * scale for other in self.numbers]
        text = number(value * scale, _MOST_DECIMALS if form == "exact_length" else decimals_for(value * scale, others))
        return text if form == "bare_length" else f"{text} {unit}"

    def _listed(self, values: Iterable[Any], conjunction: str) -> str:
        *first, last = [self.format_field(value, "") for value in values] or [say("form.nothing")]
        return f"{', '.join(first)} {term('form', conjunction)} {last}" if first else last
