"""TOML text to tables, forgiving what has one meaning and naming the cause of what does not."""

import re
import tomllib
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from samurai_sim.files import foreign
from samurai_sim.files.text_map import STRING, STRING_OR_COMMENT, Statement, TextMap
from samurai_sim.model import limits
from samurai_sim.model.assembling import LISTS
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, KeyPath, ScenarioError
from samurai_sim.words.reasons import Reason

_TOP_TABLES = ("rules", "style", *(word for word, _, _ in LISTS.values()))
_PLAIN_WORDS = re.compile(r"[\w\u0300-\u036f -]+")
_PATIENCE = 1_500_000  # characters to parse again in search of more faults, so that a huge file is refused quickly
_MOST_TRIED = 10_000
_TOKEN = re.compile(rf"""{STRING_OR_COMMENT.pattern}|\s+|[^\s"'#,\[\]{{}}]+|.""", re.S)
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|.)")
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
    text_map: TextMap
    faults: tuple[Fault, ...] = ()
    damaged: tuple[KeyPath, ...] = ()


def tidy(text: str) -> str:
    """The same text without a byte-order mark, and with plain line endings."""
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def ended(text: str) -> str:
    """The tidy text, with an end to its last line."""
    return tidy(text).removesuffix("\n") + "\n"


def saved_like(old: str, text: str) -> str:
    """A tidy text with the line endings, and any byte-order mark, of the one that it replaces."""
    ending = re.search("\r\n", old) or re.search("\r|\n", old)
    return "\ufeff" * old.startswith("\ufeff") + text.replace("\n", ending[0] if ending else "\n")


def above(before: str, comments: str) -> str:
    """What to add to the text `before` an item of an array, so that those lines of comments are above that item."""
    indent = before[before.rfind("\n") + 1 :]
    if indent.strip():  # on the line of another item, they would seem to be about that one
        comments, indent = "\n" + comments, "  "
    return comments.replace("\n", "\n" + indent)


@lru_cache(maxsize=4)
def as_toml_1_0(typed: str) -> str:
    """A text without what only TOML 1.1 allows, which Python reads from 3.15 on and refuses until then.

    A table in braces goes on one line, with no comma at its end, and its comments go above it.
    """
    text, done = tidy(typed), [""]
    brackets: list[str] = []
    line = table = 0  # where in `done` the statement starts, and where the comments of the open table go
    for token in _TOKEN.findall(text):
        in_braces = brackets[-1:] == ["{"]
        if in_braces and token[0] == "#":
            done[table] += above("".join(done[line : table + 1]), token + "\n") if table > line else token + "\n"
        elif in_braces and token.isspace() and ("\n" in token or done[-1] == " "):
            done[-1:] = [" "] if done[-1].isspace() else [done[-1], " "]
        else:
            if token == "{" and not in_braces:
                table = len(done) if brackets else line
                done += [""] * bool(brackets)
            if token in ("{", "["):
                brackets.append(token)
            elif token in ("}", "]") and brackets and brackets.pop() == "{" and done[-1 - done[-1].isspace()] == ",":
                del done[-1 - done[-1].isspace()]
            done.append(_ESCAPE.sub(_escape_of_1_0, token) if token[0] == '"' else token)
            if "\n" in token and token.isspace() and not brackets:
                line = len(done)
                done.append("")
    return typed if (result := "".join(done)) == text else saved_like(typed, result)


def _escape_of_1_0(found: re.Match[str]) -> str:
    return "\\u001B" if found[1] == "e" else f"\\u00{found[1][1:]}" if len(found[1]) == 3 else found[0]


@lru_cache(maxsize=4)
def text_map_of(text: str) -> TextMap:
    return TextMap(text)


@lru_cache(maxsize=4)  # an edit reads the text that the last edit left, and that was read to be checked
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
    text_map = text_map_of(text)
    lines, left = _with_plain_keys(text_map).split("\n"), list(text_map.statements)
    faults: list[Fault] = []
    damaged: list[KeyPath] = []
    for _ in range(min(limits.FAULTS, 1 + _PATIENCE // (len(text) + 1))):
        try:
            return Parsed(tomllib.loads("\n".join(lines)), text_map, tuple(faults), tuple(damaged))
        except ValueError as error:  # a TOMLDecodeError, or an integer too long for Python
            statement, fault = _culprit(error, text_map, left)
        faults.append(fault)
        if statement is None or text_map.text[statement.start : statement.end].lstrip().startswith("["):
            break  # what follows a broken header belongs nowhere
        left.remove(statement)
        damaged.append(statement.path)
        first, last = text_map.line_at(statement.start) - 1, text_map.line_at(statement.end - 1)
        lines[first:last] = [""] * (last - first)
    raise ScenarioError(*faults)


def _culprit(error: ValueError, text_map: TextMap, statements: list[Statement]) -> tuple[Statement | None, Fault]:
    """The statement that tomllib stopped in or, as with a bracket left open, the one before it."""
    line = _line_of(error) or text_map.line_at(len(text_map.text))
    upto = bisect_right(statements, line, key=lambda statement: text_map.line_at(statement.start))
    for statement in statements[max(0, upto - 2) : upto] if _line_of(error) else statements[:_MOST_TRIED]:
        typed = text_map.text[statement.start : statement.end]
        try:
            tomllib.loads(_with_plain_keys(TextMap(typed)))
        except ValueError as own:
            why, within = _diagnosis(own, typed)
            return statement, Fault(why, line=text_map.line_at(statement.start) + within - 1)
    if upto and re.search("overwrite|twice|redefine|immutable", str(error)):
        return statements[upto - 1], Fault(Reason("syntax.twice"), line=text_map.line_at(statements[upto - 1].start))
    return None, Fault(Reason("syntax.general", detail=_detail(error)), line=line)


def _with_plain_keys(text_map: TextMap) -> str:
    """Quote keys that have spaces or accents, and spell `[[Formation]]` as `[[formation]]` so that the two mix."""
    text, pieces, position = text_map.text, [], 0
    for key in text_map.keys:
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
