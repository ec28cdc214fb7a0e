"""A study as a workbook or a CSV file, each as Excel expects it in the language in force."""

import csv
import re
from collections.abc import Sequence
from io import BytesIO, StringIO
from typing import Any

from samurai_sim._late import FilePath
from samurai_sim.files import disk
from samurai_sim.lab.studies import Study
from samurai_sim.lab.trials import Ruling
from samurai_sim.model import readers
from samurai_sim.views.reports.layout import width
from samurai_sim.views.reports.studies import plain_cell, study_notes, study_title, summary_rows, value_text
from samurai_sim.words.errors import ScenarioError, known_language
from samurai_sim.words.reasons import Reason, language, number, overriding, printable, say, term

SUFFIXES = (".xlsx", ".csv")

Cell = str | float | bool | None
Grid = list[list[Cell]]

_MOST_ROWS = 1_048_575  # under the headings, in one of Excel's sheets
# What Excel would run as a formula, or would take for a number, a date or a truth value.
_NOT_TEXT = re.compile(r"\s*[=+\-@]|[\d\s.,/:%-]*\d[\d\s.,/:%-]*$|\d+e\d+$|(true|false|vrai|faux)$", re.I)


def save(study: Study, path: FilePath, lang: str | None) -> None:
    with overriding(known_language(lang)):
        disk.check_writable(target := readers.path(path), SUFFIXES)
        data = _csv(_rows(study)) if target.suffix.lower() == ".csv" else _workbook(study)
    with disk.replacing(target) as draft:
        draft.write_bytes(data)


def _rows(study: Study) -> Grid:
    measured = ("value", "status") if study.first_illegal else ("value",)
    columns = ["scenario", *(key for key, _ in study.varied), *(Ruling._fields if study.measure is None else measured)]
    return _grid(columns, study.rows)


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
        return f"'{cell}" if _NOT_TEXT.match(cell) else cell
    if isinstance(cell, bool):
        return say("sheet.true" if cell else "sheet.false")
    return "" if cell is None else number(cell, 9)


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
