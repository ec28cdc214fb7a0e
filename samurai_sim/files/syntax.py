"""TOML text to tables, forgiving what has one meaning and naming the cause of what does not."""

import re
import tomllib
from bisect import bisect_right
from dataclasses import dataclass
from typing import Any

from samurai_sim.files import foreign
from samurai_sim.files.outline import STRING, STRING_OR_COMMENT, Outline, Statement
from samurai_sim.model import limits
from samurai_sim.model.assembling import LISTS
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, KeyPath, ScenarioError
from samurai_sim.words.reasons import Reason

_TOP_TABLES = ("rules", "style", *(word for word, _, _ in LISTS.values()))
_PLAIN_WORDS = re.compile(r"[\w\u0300-\u036f -]+")
_PATIENCE = 1_500_000  # characters to parse again in search of more faults, so that a huge file is refused quickly
_MOST_TRIED = 10_000
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
# What is found outside strings and comments in a statement that does not parse, and what to say of it.
_SLIPS = {
    "curly_quotes": re.compile("[“”‘’«»„‚]"),
    "odd_space": re.compile("[\u00a0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]"),
    "odd_minus": re.compile("[−–—][0-9]"),
    "semicolon": re.compile(";"),
    "decimal_comma": re.compile(r"=\s*[+-]?[0-9]+,[0-9]|\[[^\]]*[0-9],0[0-9]"),
    "flag_case": re.compile(r"=\s*(?:True|False|TRUE|FALSE)\b"),
    "open_table": re.compile(r"\{[^{}\[\]]*\n|,\s*\}"),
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
    text = tidy(text)
    try:
        parsed = _parse(text)
    except ScenarioError:
        foreign.refuse_other_text(text)
        raise
    if parsed.faults:
        foreign.refuse_other_text(text)
    return parsed


def _parse(text: str) -> Parsed:
    """tomllib stops at its first error. To report them all, blank each faulty statement and try again."""
    outline = Outline(text)
    lines, left = _with_plain_keys(outline).split("\n"), list(outline.statements)
    faults: list[Fault] = []
    damaged: list[KeyPath] = []
    for _ in range(min(limits.FAULTS, 1 + _PATIENCE // (len(text) + 1))):
        try:
            return Parsed(tomllib.loads("\n".join(lines)), outline, tuple(faults), tuple(damaged))
        except ValueError as error:  # a TOMLDecodeError, or an integer too long for Python
            statement, fault = _culprit(error, outline, left)
        faults.append(fault)
        if statement is None or outline.text[statement.start : statement.end].lstrip().startswith("["):
            break  # what follows a broken header belongs nowhere
        left.remove(statement)
        damaged.append(statement.path)
        first, last = outline.line_at(statement.start) - 1, outline.line_at(statement.end - 1)
        lines[first:last] = [""] * (last - first)
    raise ScenarioError(*faults)


def _culprit(error: ValueError, outline: Outline, statements: list[Statement]) -> tuple[Statement | None, Fault]:
    """The statement that tomllib stopped in or, as with a bracket left open, the one before it."""
    line = _line_of(error) or outline.line_at(len(outline.text))
    upto = bisect_right(statements, line, key=lambda statement: outline.line_at(statement.start))
    for statement in statements[max(0, upto - 2) : upto] if _line_of(error) else statements[:_MOST_TRIED]:
        typed = outline.text[statement.start : statement.end]
        try:
            tomllib.loads(_with_plain_keys(Outline(typed)))
        except ValueError as own:
            why, within = _diagnosis(own, typed)
            return statement, Fault(why, line=outline.line_at(statement.start) + within - 1)
    if upto and re.search("overwrite|twice|redefine|immutable", str(error)):
        return statements[upto - 1], Fault(Reason("syntax.twice"), line=outline.line_at(statements[upto - 1].start))
    return None, Fault(Reason("syntax.general", detail=_detail(error)), line=line)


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


def _diagnosis(error: ValueError, typed: str) -> tuple[Reason, int]:
    """Why a statement does not parse, and on which of its lines."""
    bare = STRING_OR_COMMENT.sub(lambda hidden: '""' + "\n" * hidden[0].count("\n"), typed[:20_000])
    for code, pattern in _SLIPS.items():
        if slip := pattern.search(bare):
            return Reason(f"syntax.{code}"), bare.count("\n", 0, slip.end() - 1) + 1
    if re.search("[“”„«»]", typed):
        code = "curly_quotes"  # a string that opens straight and closes curly
    elif "\\" in typed and re.search("escape|hex", str(error), re.I):
        code = "backslash"
    else:
        code = "twice" if "Duplicate" in str(error) else "general"
    return Reason(f"syntax.{code}", detail=_detail(error)), min(_line_of(error) or 1, typed.rstrip().count("\n") + 1)


def _line_of(error: ValueError) -> int | None:
    found = _POSITION.search(str(error))
    return int(found[1]) if found and found[1] else None


def _detail(error: ValueError) -> str:
    return _POSITION.sub("", str(error))[:120]
