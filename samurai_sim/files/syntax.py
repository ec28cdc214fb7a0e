"""TOML text to tables, forgiving what has one meaning and naming the cause of what does not."""

import re
import tomllib
from dataclasses import dataclass
from typing import Any

from samurai_sim.files.outline import STRING, Outline, Statement
from samurai_sim.model import limits
from samurai_sim.model.scenario import LISTS
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, KeyPath, ScenarioError
from samurai_sim.words.reasons import Reason

_TOP_TABLES = ("rules", *(word for word, _, _ in LISTS.values()))
_PLAIN_WORDS = re.compile(r"[\w\u0300-\u036f -]+")
_STRING_OR_COMMENT = re.compile(f"{STRING.pattern}|#[^\n]*", re.S)
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
# What is found outside strings and comments in a statement that does not parse, and what to say of it.
_SLIPS = {
    "curly_quotes": re.compile("[“”‘’«»„‚]"),
    "odd_space": re.compile("[\u00a0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]"),
    "odd_minus": re.compile("[−–—][0-9]"),
    "decimal_comma": re.compile(r"=\s*[+-]?[0-9]+,[0-9]|\[[^\]]*[0-9],0[0-9]"),
    "flag_case": re.compile(r"=\s*(?:True|False|TRUE|FALSE)\b"),
    "unquoted": re.compile(r"[=\[,]\s*(?!true\b|false\b|nan\b|inf\b)(?:[0-9.]+\s*)?[^\W\d_][^=]*$|[0-9]\s*°"),
}


@dataclass(frozen=True)
class Parsed:
    """What could be read, the faults of what could not, and the tables that lost a statement to them."""

    data: dict[str, Any]
    outline: Outline
    faults: tuple[Fault, ...] = ()
    damaged: tuple[KeyPath, ...] = ()


def tidy(text: str) -> str:
    """The same text without a byte-order mark, and with plain line endings."""
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def parse(text: str) -> Parsed:
    limits.hold("file_bytes", len(text))
    outline = Outline(tidy(text))
    try:
        return Parsed(tomllib.loads(_with_plain_keys(outline)), outline)
    except ValueError as error:  # a TOMLDecodeError, or an integer too long for Python
        first = _fault(error, outline.text, outline, None)

    # tomllib stops at its first error. To report them all, try each statement alone, then the rest without them.
    faults, damaged, kept, position = [], [], [], 0
    for statement in outline.statements:
        typed = outline.text[statement.start : statement.end]
        try:
            tomllib.loads(_with_plain_keys(Outline(typed)))
        except ValueError as error:
            faults.append(_fault(error, typed, outline, statement))
            damaged.append(statement.path)
            kept += [outline.text[position : statement.start], "\n" * typed.count("\n")]
            position = statement.end
            if typed.lstrip().startswith("[") or len(faults) >= limits.FAULTS:
                raise ScenarioError(*faults) from None  # what follows a broken header belongs nowhere
    if not faults:
        raise ScenarioError(first)
    try:
        rest = Outline("".join(kept) + outline.text[position:])
        return Parsed(tomllib.loads(_with_plain_keys(rest)), outline, tuple(faults), tuple(damaged))
    except ValueError:
        raise ScenarioError(*faults) from None


def _with_plain_keys(outline: Outline) -> str:
    """Quote keys that have spaces or accents, and spell `[[Formation]]` as `[[formation]]` so that the two mix."""
    text, pieces, position = outline.text, [], 0
    for key in outline.keys:
        typed = text[key.start : key.end]
        if all(_PLAIN_WORDS.fullmatch(part) or part[:1] in ("'", '"') for part in key.parts):
            parts = [f'"{part}"' if _PLAIN_WORDS.fullmatch(part) else part for part in key.parts]
            if text[key.start - 1 : key.start] == "[" and (table := spelling.match(parts[0].strip("\"'"), _TOP_TABLES)):
                parts[0] = table
            if _PLAIN_WORDS.sub("", STRING.sub("", typed)).replace("\t", "") == "." * (len(parts) - 1):
                pieces += [text[position : key.start], ".".join(parts)]
                position = key.end
    return "".join(pieces) + text[position:]


def _fault(error: ValueError, typed: str, outline: Outline, statement: Statement | None) -> Fault:
    found = _POSITION.search(str(error))
    line = int(found[1]) if found and found[1] else 1 if statement else typed.count("\n") + 1
    detail = _POSITION.sub("", str(error))[:120]
    if statement is None:
        code = "twice" if re.search("overwrite|twice|[Dd]uplicate|redefine|immutable", detail) else "general"
        return Fault(Reason(f"syntax.{code}", detail=detail), line=line)

    bare = _STRING_OR_COMMENT.sub(lambda hidden: '""' + "\n" * hidden[0].count("\n"), typed[:20_000])
    slip = next(((code, hit) for code, pattern in _SLIPS.items() if (hit := pattern.search(bare))), None)
    if slip:
        code, line = slip[0], bare.count("\n", 0, slip[1].end() - 1) + 1
    elif re.search("[“”„«»]", typed):
        code = "curly_quotes"  # a string that opens straight and closes curly
    elif "\\" in typed and re.search("escape|hex", detail, re.I):
        code = "backslash"
    else:
        code = "twice" if "uplicate" in detail else "general"
    line = outline.line_at(statement.start) + min(line, typed.rstrip("\n").count("\n") + 1) - 1
    return Fault(Reason(f"syntax.{code}", detail=detail), line=line)
