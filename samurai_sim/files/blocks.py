"""Which lines of a file belong to one thing: its statements, and the comments that are about it.

A comment is a thing's own if it is among its lines, or touches them from above or below with no blank line
between. One that touches two things is about the second. A banner, such as `# --- Red ---`, is about no one thing.
"""

import re

from samurai_sim.files.arrays import Array
from samurai_sim.files.outline import Outline, Statement, comments_in
from samurai_sim.files.splicing import Span

_COMMENT_LINE = r"[ \t]*#(?![^\n]*?(?:---|===|###|\*\*\*))[^\n]*\n"
_OWN_COMMENT = re.compile(_COMMENT_LINE)
_OWN_COMMENTS = re.compile(f"(?:{_COMMENT_LINE})*+(?=[ \t]*(?:\n|#|\\Z))")
_HEADER_NEXT = re.compile(r"(?:[ \t]*#[^\n]*\n)*+[ \t]*\[")
_BLANK = re.compile(r"[ \t]*\n|\Z")


def spans_of(outline: Outline, statements: list[Statement]) -> list[Span]:
    """The lines of those statements with their comments: one span, unless other statements come between."""
    runs: list[list[Statement]] = []
    for statement in statements:
        if runs and outline.before(statement.start) is runs[-1][-1]:
            runs[-1].append(statement)
        else:
            runs.append([statement])
    return [(start_of(outline, run[0]), end_of(outline, run[-1])) for run in runs]


def comments_of(outline: Outline, word: str, count: int) -> list[tuple[str, ...]]:
    """The comments of each entry of a list, whether it is typed as blocks or as an array of tables."""
    text, entries = outline.text, [(word, index) for index in range(count)]
    if (word,) in outline.values:
        array = Array.read(text, outline.values[word,], [outline.values[entry] for entry in entries])
        lines = [item.above + item.text + item.after for item in array.items]
    else:
        lines = ["".join(text[a:b] for a, b in spans_of(outline, outline.under(entry))) for entry in entries]
    return [tuple(comments_in(each).split("\n")[:-1]) for each in lines]


def start_of(outline: Outline, statement: Statement) -> int:
    previous, start = outline.before(statement.start), statement.start
    while start > (previous.end if previous else 0):
        line = _line_above(outline.text, start)
        if not _OWN_COMMENT.match(outline.text, line):
            break
        start = line
    return start


def end_of(outline: Outline, statement: Statement) -> int:
    below = _OWN_COMMENTS.match(outline.text, statement.end)
    return below.end() if below else statement.end


def removal(outline: Outline, span: Span) -> tuple[Span, str]:
    """What to replace with what, to take lines out with the blank line that set them apart."""
    text, (start, end) = outline.text, span
    if start == 0:
        start = outline.statements[0].start  # what opens a file may well be about all of it
    blank_below, above = _BLANK.match(text, end), _line_above(text, start)
    if start == 0:
        return (0, blank_below.end() if blank_below else end), ""
    if _BLANK.match(text, above) and (blank_below or not _follows_comment(text, above)):
        return (above, end), ""
    return (start, end), "\n" * (_follows_comment(text, start) and not blank_below)


def parted(text: str, position: int, lines: str) -> str:
    """Lines to go at that position. If they end in a comment, it is kept apart from a header that follows."""
    return lines + "\n" * bool(_follows_comment(lines, len(lines)) and _HEADER_NEXT.match(text, position))


def _follows_comment(text: str, position: int) -> bool:
    return text[_line_above(text, position) : position].lstrip().startswith("#")


def _line_above(text: str, position: int) -> int:
    return text.rfind("\n", 0, max(position - 1, 0)) + 1
