"""Reasons as data, and the one place that puts them into words.

A template is a `str.format` string from `en.toml` or `fr.toml`. Beyond `{name}`, it can say
`{n:base|bases}` for a counted noun, `{status:status}` to look a word up in that section of the table,
`{at:point}` for coordinates, `{x:exact}` for an unrounded number and `{words:or}` for alternatives.
In French, `{name:de}` gives "de Cavaliers" or "d'Archers".
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

LANGUAGES = ("en", "fr")

# Control characters, line separators, direction overrides, and what XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MOST_DECIMALS = 6

_default = "en"
_override: ContextVar[str | None] = ContextVar("language", default=None)


@dataclass(frozen=True, init=False)
class Reason:
    """A sentence not yet worded: the code of a template, with its names and numbers."""

    code: str
    facts: tuple[tuple[str, Any], ...]

    def __init__(self, code: str, /, **facts: Any) -> None:
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "facts", tuple(facts.items()))

    @property
    def starts_with_a_name(self) -> bool:
        """A name keeps its case, even at the start of a sentence."""
        return bool(re.match(r"\{(?!what)", templates(language())[self.code]))

    def __str__(self) -> str:
        return say(self.code, **dict(self.facts))


def say(code: str, /, **facts: Any) -> str:
    """Word a template in the language in force."""
    decimals = _decimals_to_tell_apart([value for value in facts.values() if isinstance(value, float)])
    return _Wording(decimals).format(templates(language())[code], **facts)


def term(section: str, word: str) -> str:
    """One of the game's words in the language in force. A designer's own word stays as it is."""
    return templates(language()).get(f"{section}.{word}", printable(word))


def number(value: float, decimals: int = 2, *, padded: bool = False) -> str:
    """A number with the language's decimal mark, and without trailing zeros unless it is `padded`."""
    text = f"{round(value, decimals) + 0.0:.{decimals}f}"
    if "." in text and not padded:
        text = text.rstrip("0").rstrip(".")
    return text.replace(".", templates(language())["form.decimal"])


def sentence(text: str) -> str:
    """Close a clause with a full stop, unless it has its own."""
    return text if text.endswith((".", "?")) else text + "."


def printable(text: str) -> str:
    """Users' text, with anything that could drive a terminal spelt out as an escape."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def language() -> str:
    return _override.get() or _default


def set_default(lang: str) -> None:
    global _default
    _default = lang


@contextmanager
def overriding(lang: str) -> Iterator[None]:
    token = _override.set(lang)
    try:
        yield
    finally:
        _override.reset(token)


@cache
def templates(lang: str) -> dict[str, str]:
    sections = tomllib.loads(Path(__file__).with_name(f"{lang}.toml").read_text(encoding="utf-8"))
    return {f"{section}.{key}": text for section, texts in sections.items() for key, text in texts.items()}


def _decimals_to_tell_apart(values: list[float]) -> int:
    """Two decimals, or as many as keep a sentence from saying that 4 UD is beyond a range of 4."""
    distinct = {0.0, *(round(value, _MOST_DECIMALS) for value in values)}
    return next(n for n in range(2, _MOST_DECIMALS + 1) if len({round(v, n) for v in distinct}) == len(distinct))


class _Wording(Formatter):
    def __init__(self, decimals: int) -> None:
        self.decimals = decimals

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            singular = value < 2 if language() == "fr" else value == 1
            return f"{self.format_field(value, '')} {one if singular else many}"
        if format_spec == "de":
            text = self.format_field(value, "")
            return ("d'" if re.match("[aeiouàâéèêîôōû]", text, re.I) else "de ") + text
        if format_spec == "point":
            return say("form.point", x=float(value[0]), y=float(value[1]))
        if isinstance(value, tuple):
            return self._listed(value, format_spec or "and")
        if isinstance(value, float):
            return number(value, _MOST_DECIMALS if format_spec == "exact" else self.decimals)
        if isinstance(value, Reason):
            return str(value)
        return term(format_spec, value) if format_spec else printable(str(value))

    def _listed(self, values: Iterable[Any], conjunction: str) -> str:
        *first, last = [self.format_field(value, "") for value in values] or [say("form.nothing")]
        return f"{', '.join(first)} {term('form', conjunction)} {last}" if first else last
