"""Telling what a file seems to be, when it is not TOML at all. One message then does for all of its lines."""

import re

from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason

_SIGNATURES = {
    "pdf": (b"%PDF",),
    "image": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"RIFF"),
    "document": (b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0"),
}
# How each kind of text begins, once blank lines and comments are passed over. No TOML file begins so.
_OPENINGS = {
    "html": r"(?i:(?=<)[\s\S]{0,2000}?<(?:!doctype html|html|head|body)\b)",
    "svg": r"(?=<)[\s\S]{0,2000}?(?<!\w)<svg\b",
    "xml": r"<[?!A-Za-z]",
    "notebook": r'\{\s*"(?:cells|nbformat)"',
    "json": r'\{\s*["}]|\[\s*(?:\{|\]|\[\s*[\d{-]|"[^"\n]*"\s*,|-?[\d.]+\s*,)',
    "python": r"import [\w.]+|from [\w.]+ import |def \w+\(",
    "yaml": r"---\s*\n|(?:[\w -]+:(?: [^=\n]*)?\n\s*(?:- )?){2}",
    "spreadsheet": r"(?:[^=\[\n,;\t]*[,;\t][^=\n]*(?:\n|\Z)){2}",
}
_PREAMBLE = re.compile(r"(?:\s++|#[^\n]*+)*+")
_FENCE = re.compile(r"^[ \t]*(?:```|~~~)", re.M)
_LONG_STRING = re.compile(r"""("{3}|'{3})[\s\S]*?\1""")
_LOOKED_AT = 5000


def binary_kind(data: bytes) -> Reason | None:
    kind = next((kind for kind, signatures in _SIGNATURES.items() if data.startswith(signatures)), None)
    return None if kind is None else _seems(kind)


def refuse_other_text(text: str) -> None:
    """Raise if a text that did not parse is of another kind altogether."""
    preamble = _PREAMBLE.match(text)
    opening = text[preamble.end() if preamble else 0 :][:_LOOKED_AT]
    if not re.match(r"<|\{", opening) and (line := _line_of_fence(text)):
        raise ScenarioError(Fault(Reason("syntax.fence"), line=line))
    for kind, pattern in _OPENINGS.items():
        if re.match(pattern, opening):
            raise ScenarioError(_seems(kind))


def _line_of_fence(text: str) -> int | None:
    bare = _LONG_STRING.sub(lambda string: "\n" * string[0].count("\n"), text)
    fence = _FENCE.search(bare)
    return bare.count("\n", 0, fence.start()) + 1 if fence else None


def _seems(kind: str) -> Reason:
    return Reason("file.foreign", kind=Reason(f"seems.{kind}"))
