"""Gathering faults, so that one report can name them all."""

from dataclasses import dataclass, replace
from types import TracebackType

from samurai_sim.model import limits
from samurai_sim.words.errors import Fault, KeyPath, ScenarioError
from samurai_sim.words.reasons import Reason


class Faults:
    def __init__(self) -> None:
        self.found: list[Fault] = []

    def at(self, *path: str | int) -> "_Place":
        """A block whose `ScenarioError` is noted as faults under these keys, after which the caller carries on."""
        return _Place(self, path)

    def add(self, why: Reason, *path: str | int) -> None:
        self.note(ScenarioError(why), path)

    def note(self, error: ScenarioError, path: KeyPath) -> None:
        self.found += [fault if fault.file else replace(fault, path=path + fault.path) for fault in error.faults]
        past_limits = sum(fault.why.code == "error.limit" for fault in self.found)
        if len(self.found) > limits.FAULTS or past_limits > limits.BREACHES:
            self.raise_any()

    def raise_any(self) -> None:
        if self.found:
            raise ScenarioError(*self.found) from None


@dataclass(slots=True)
class _Place:
    faults: Faults
    path: KeyPath

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> bool:
        if isinstance(error, ScenarioError):
            self.faults.note(error, self.path)
        return isinstance(error, ScenarioError)
