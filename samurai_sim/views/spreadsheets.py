"""A study as a workbook or a CSV file, each as Excel expects it in the language in force."""

import csv
import re
from collections.abc import Sequence
from io import BytesIO, StringIO
from typing import Any

from samurai_sim._late import FilePath
from samurai_sim.files import disk
from samurai_sim.lab.studies import Row, Study
from samurai_sim.lab.trials import Ruling
from samurai_sim.model import readers
from samurai_sim.views.report import width
from samurai_sim.views.study import plain_cell, study_notes, study_title, summary_rows, value_text
from samurai_sim.words.errors import ScenarioError, known_language
from samurai_sim.words.reasons import Phrasing, Reason, language, number, overriding, printable, say, term

SUFFIXES = (".xlsx", ".csv")

Cell = str | float | bool | None
Grid = list[list[Cell]]

_MOST_ROWS = 1_048_575  # under the headings, in one of Excel's sheets
_MONTHS = (
    "january february march april may june july august september october november december "
    "janvier février fevrier mars avril mai juin juillet août aout septembre octobre novembre décembre decembre"
)
_MONTH = "|".join(month[:letters] for month in _MONTHS.split() for letters in range(3, len(month) + 1))
# Excel reads these letters as part of a value: 1 Jan, 1E+5, 3 pm and 2024-01-01T10:00.
_LETTERS_OF_VALUES = re.compile(rf"(?<![^\W\d])({_MONTH})(?![^\W\d])|(?<=[\d.,])[et](?=[+-]?\d)|(?<=\d) ?[ap]m?$", re.I)
_FIGURES = r"(?=.*\d)[\d\s.,/:%+$€£¥-]+"
_NUMBER = re.compile(rf"{_FIGURES}|[$€£¥]?\((?!.*, ){_FIGURES}\)")  # (5) is -5, but a place such as (10, 6) stays text
_FORMULA_OR_CONSTANT = re.compile(r"[=+\-@]|(true|false|vrai|faux|#n/a|#[a-z/0]+[!?])$", re.I)


def save(study: Study, path: FilePath, lang: str | None) -> None:
    with overriding(known_language(lang)):
        disk.check_writable(target := readers.path(path), SUFFIXES)
        data = _csv(_rows(study)) if target.suffix.lower() == ".csv" else _workbook(study)
    with disk.replacing(target) as draft:
        draft.write_bytes(data)


def _rows(study: Study) -> Grid:
    start = ["scenario", *(key for key, _ in study.varied)]
    if study.measure is not None:
        return _grid([*start, "value", "status"] if study.first_illegal else [*start, "value"], study.rows)
    units = dict.fromkeys(outcome.phrasing.unit for outcome in study.outcomes)
    rows = [_with_real_distance(row, each.phrasing) for each in study.outcomes for row in study.rows_of(each)]
    return _grid([*start, *Ruling._fields, *(f"distance_{unit}" for unit in units if unit != "UD")], rows)


def _with_real_distance(row: Row, phrasing: Phrasing) -> Row:
    return row if row["distance"] is None else row | {f"distance_{phrasing.unit}": row["distance"] * phrasing.per_ud}


def _grid(columns: Sequence[str], rows: Sequence[dict[str, Any]]) -> Grid:
    headings: list[Cell] = [term("heading", column) for column in columns]
    return [headings, *([_cell(column, row.get(column)) for column in columns] for row in rows)]


def _cell(column: str, value: Any) -> Cell:
    if value is not None and column in ("status", "cover"):
        return value if language() == "en" else term(column, value)
    cell = plain_cell(value)
    return value_text(value) if isinstance(cell, list | dict) else printable(cell) if isinstance(cell, str) else cell


def _csv(grid: Grid) -> bytes:
    text = StringIO()
    csv.writer(text, delimiter=say("sheet.separator")).writerows([*map(_csv_text, row)] for row in grid)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles the accents


def _csv_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if _is_misread(cell.strip()) else cell
    if isinstance(cell, bool):
        return say("sheet.true" if cell else "sheet.false")
    return "" if cell is None else number(cell, 9)


def _is_misread(text: str) -> bool:
    """Whether Excel would run it as a formula, or take it for a number, a date, a time, a truth value or an error."""
    return bool(_FORMULA_OR_CONSTANT.match(text) or _NUMBER.fullmatch(_LETTERS_OF_VALUES.sub(" ", text)))


def _workbook(study: Study) -> bytes:
    import xlsxwriter

    if len(study.rows) > _MOST_ROWS:
        raise ScenarioError(Reason("sheet.too_long", count=len(study.rows), most=_MOST_ROWS))
    data, summary = BytesIO(), summary_rows(study)
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        _add_sheet(book, say("sheet.rows"), _rows(study))
        _add_sheet(book, say("sheet.summary"), _grid([*summary[0]] if summary else ["tables"], summary))
        meanings = [say("study.meanings"), say("sheet.units")] if study.measure is None else []
        notes = book.add_worksheet(say("sheet.notes"))
        for row, line in enumerate([study_title(study), *meanings, *study_notes(study)]):
            notes.write_string(row, 0, line)
    return data.getvalue()


def _add_sheet(book: Any, name: str, grid: Grid) -> None:
    sheet, bold = book.add_worksheet(name), book.add_format({"bold": True})
    decimals = book.add_format({"num_format": "0.0##"})  # Excel shows it with the reader's own decimal mark
    for row, cells in enumerate(grid):
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                sheet.write_string(row, column, cell, None if row else bold)  # never a formula or a link
            elif cell is not None:
                sheet.write(row, column, cell, decimals if isinstance(cell, float) else None)
    for column, sample in enumerate(zip(*grid[:200], strict=True)):
        longest = max(width(cell) for cell in sample if isinstance(cell, str))
        sheet.set_column(column, column, min(50, max(8, longest) + 3))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(grid) - 1, len(grid[0]) - 1)
