"""The designer's own functions: what they may answer, and what is said when they fail."""

import reprlib
import traceback
from collections.abc import Callable
from functools import partial
from numbers import Integral, Real
from typing import Any

import numpy as np

from samurai_sim.geometry.tolerance import Array
from samurai_sim.model import limits, readers
from samurai_sim.model.entries import COVERS, read_cover
from samurai_sim.rulings.pairs import Pairs
from samurai_sim.rulings.stages.case import Case
from samurai_sim.words.errors import SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason


class OwnFunctionError(SamuraiError):
    """An own function raised an error, or gave an answer of the wrong kind.

    It is neither a `RuleError` nor a `ScenarioError`, so that no tool takes it for a refusal or an illegal table.
    """

    def _render_traceback_(self) -> list[str]:
        # The fault is in the designer's function, so they need to see where.
        cause = self.__cause__
        theirs = cause and not isinstance(cause, SamuraiError) and cause.__traceback__
        lines = traceback.format_exception(type(cause), cause, theirs.tb_next) if theirs else []  # type: ignore[arg-type]
        return [*lines, *super()._render_traceback_()]


def answers(stage: str, function: Callable[[Case], Any], pairs: Pairs, usual: Array) -> list[Any]:
    """What an own function says of each pair."""
    read, given = _READERS[stage], []
    for index, built_in in enumerate(usual.tolist()):
        case = Case(pairs, index, built_in)
        try:
            answer = function(case)
        except Exception as error:
            told = f"{type(error).__name__}: {error}".removesuffix(": ").rstrip(".")
            raise OwnFunctionError(Reason("own.raised", error=told, **_where(stage, function, case))) from error
        try:
            given.append(read(answer))
        except ScenarioError as error:
            wanted = Reason(
                f"own.wants_{_WANTED[stage]}", most=limits.MOST["dice"], farthest=_FARTHEST, covers=_TYPED_COVERS
            )
            facts = {"given": reprlib.repr(answer), "wanted": wanted}
            code = "own.no_answer" if answer is None else "own.wrong"
            raise OwnFunctionError(Reason(code, **facts, **_where(stage, function, case))) from error
    return given


def quoted(function: Callable[..., Any]) -> str:
    """The first line of a function's docstring, or else its name."""
    lines = str(_unwrapped(function).__doc__ or "").strip().splitlines()
    return lines[0].strip() if lines else name_of(function)


def name_of(function: Callable[..., Any]) -> str:
    return getattr(_unwrapped(function), "__name__", type(function).__name__)


def _unwrapped(function: Callable[..., Any]) -> Callable[..., Any]:
    return _unwrapped(function.func) if isinstance(function, partial) and "__doc__" not in vars(function) else function


def _where(stage: str, function: Callable[..., Any], case: Case) -> dict[str, str]:
    return {"stage": stage, "function": name_of(function), "shooter": case.shooter.name, "target": case.target.name}


# These are stricter than the readers of typed text: in a function's answer, "3" or True for 3 dice is a slip.


def _read_verdict(answer: Any) -> bool:
    if not isinstance(answer, bool | np.bool_):
        raise readers.wrong("flag", answer)
    return bool(answer)


def _read_dice(answer: Any) -> int:
    if isinstance(answer, bool) or not isinstance(answer, Integral) or not 0 <= int(answer) <= limits.MOST["dice"]:
        raise readers.wrong("whole", answer, least=0, most=limits.MOST["dice"])
    return int(answer)


def _read_distance(answer: Any) -> float:
    if isinstance(answer, bool) or not isinstance(answer, Real) or not 0 <= answer <= _FARTHEST:  # type: ignore[operator]
        raise readers.wrong("number", answer)
    return float(answer)


_FARTHEST = 10**9
_TYPED_COVERS = tuple(f'"{cover}"' for cover in COVERS)
_WANTED = {
    "corridor": "verdict",
    "sight": "verdict",
    "dice": "dice",
    "distance": "distance",
    "allowed": "verdict",
    "cover": "cover",
}
_BY_KIND: dict[str, Callable[[Any], Any]] = {
    "verdict": _read_verdict,
    "dice": _read_dice,
    "distance": _read_distance,
    "cover": read_cover,
}
_READERS = {stage: _BY_KIND[kind] for stage, kind in _WANTED.items()}
