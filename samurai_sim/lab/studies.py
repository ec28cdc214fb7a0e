"""Many tables under every combination of some values."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import Any

from samurai_sim import _late
from samurai_sim.lab.batches import read_executor, results
from samurai_sim.lab.progress import progressing
from samurai_sim.lab.subjects import Subjects, read_subjects
from samurai_sim.lab.trials import Bench, ChanceToWin, Outcome, Ruling, Trial, where
from samurai_sim.lab.varying import changed, combinations, plain, read_keys, refuse_unusable
from samurai_sim.model import limits, readers
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.aim import shooting_order
from samurai_sim.rulings.duelling import Duel
from samurai_sim.words import spelling
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

Row = dict[str, Any]


@dataclass(frozen=True, repr=False)
class Study(_late.Drawn):
    """What a study found. `rows` has it all, and printing gives a summary of each combination.

    `seed` is that of its random tables, and `interrupted` says whether Ctrl-C cut it short.
    """

    _internal = (
        *("varied", "outcomes", "planned", "combinations", "measure", "random", "first_illegal", "scenario"),
        *("rows_of", "duel"),
    )

    varied: tuple[tuple[str, tuple[Any, ...]], ...]
    outcomes: tuple[Outcome, ...]
    planned: int
    measure: str | None
    random: bool
    seed: int | None
    interrupted: bool
    first_illegal: Reason | None = field(compare=False)
    scenario: Scenario | None = field(compare=False)
    """The table that was studied, if there was only one."""
    duel: Duel | None = field(default=None, compare=False)
    """The first of its duels, if it is a study of duels."""

    @cached_property
    def rows(self) -> list[Row]:
        """Dicts of plain values, as `pandas.DataFrame` takes them. Distances are in UD.

        There is one for each scenario, combination, shooter and enemy or, with a measure, for each scenario and
        combination. An illegal table gives one row, whose status is "illegal".
        """
        return [row for outcome in self.outcomes for row in self.rows_of(outcome)]

    @property
    def combinations(self) -> int:
        return prod(len(values) for _, values in self.varied)

    def save(self, path: _late.FilePath, *, lang: str | None = None) -> None:
        """Write the rows for a spreadsheet. A workbook has the summary too, on a second sheet.

        If the scenario's `units` are not UD, a last column gives the distance in them, as `distance_cm`.

        Parameters
        ----------
        path
            A file whose name ends in `.xlsx` or `.csv`.
        lang
            "en" or "fr", by default the language in force. A French CSV has semicolons and decimal commas.

        >>> ss.study(ss.example("rulebook_example"), vary={"hit_on": [4, 5]}).save("hits.xlsx")
        """
        _late.save_study(self, path, lang)

    def rows_of(self, outcome: Outcome) -> Iterator[Row]:
        values = {key: each[place] for (key, each), place in zip(self.varied, outcome.combination, strict=True)}
        start = {"scenario": outcome.label, **values}
        if self.measure is not None:
            yield start | {"value": outcome.value} | ({} if outcome.legal else {"status": "illegal"})
        elif not outcome.legal:
            yield start | dict.fromkeys(Ruling._fields) | {"status": "illegal", "changed": outcome.legal_as_given}
        yield from (start | ruling._asdict() for ruling in outcome.rulings)


def study(
    scenarios: Scenario | _late.FilePath | Iterable[Scenario | _late.FilePath] | Mapping[str, Scenario],
    vary: Mapping[str, Iterable[Any]] | None = None,
    *,
    shooters: str | Iterable[str] | None = None,
    order: str = "standard",
    measure: Callable[[Scenario], Any] | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Study:
    """Rule on every shot of some tables, under every combination of some values. Ctrl-C keeps what is done.

    Parameters
    ----------
    scenarios
        One scenario or many: values, files, a folder, `random_tables(...)`, or a dict that names each.
    vary
        The values to try for each key. A key is a rule, such as "weapons.teppo.range" or "own.sight", or
        NAME.field for a formation or a piece, such as "Shot.ranks". A table without that name stays as it is.
    shooters
        The names of those who shoot. By default, every formation that can fire.
    order
        Their order: "standard", "shoot", or one of your own.
    measure
        A function of a table. With it, each table gives one row, with its result as `value`, in place of rulings.
    executor
        A `concurrent.futures` executor, such as a `ProcessPoolExecutor`, to share the work.
    progress
        Whether a long study shows a progress bar.

    >>> st = ss.study(ss.example("rulebook_example"), vary={"weapons.teppo.range": [4, 5]})
    >>> [(row["weapons.teppo.range"], row["dice"], row["changed"]) for row in st.rows if row["target"] == "Spears"]
    [(4, 4, False), (5, 6, True)]
    """
    executor = read_executor(executor)
    subjects = readers.argument("scenarios", read_subjects, scenarios)
    bench = _bench(subjects, {} if vary is None else vary, shooters, order, measure)
    every = list(combinations(bench.keys))
    trials = (Trial(label, table, combination) for label, table in subjects for combination in every)
    outcomes: list[Outcome] = []
    planned, interrupted = len(subjects) * len(every), False
    try:
        with (
            closing(results(bench.run, trials, planned, executor)) as done,
            progressing(Reason("study.progress"), planned, progress) as bar,
        ):
            for outcome in done:
                outcomes.append(outcome)
                bar.advance()
    except KeyboardInterrupt:
        interrupted = True
    return Study(
        varied=tuple((_column(key.text), tuple(map(plain, key.values))) for key in bench.keys),
        outcomes=tuple(outcomes),
        planned=planned,
        measure=None if measure is None else getattr(measure, "__name__", ""),
        random=subjects.random,
        seed=subjects.recipe.seed if subjects.recipe else None,
        interrupted=interrupted,
        first_illegal=_first_illegal(bench, subjects, outcomes),
        scenario=subjects.specimens()[0] if len(subjects) == 1 else None,
        duel=_first_duel(bench, subjects, outcomes),
    )


def _bench(subjects: Subjects, vary: Any, shooters: Any, order: Any, measure: Any) -> Bench:
    """Read the arguments, and refuse now whatever would fail later."""
    tables = subjects.specimens()
    keys = readers.argument("vary", lambda given: read_keys(given, tables), vary)
    limits.hold("study_tables", len(subjects) * prod(len(key.values) for key in keys))
    refuse_unusable(keys, tables)
    if measure is not None and not callable(measure):
        raise readers.wrong("measure_function", measure)
    if shooters is not None:
        shooters = readers.argument("shooters", lambda given: _read_shooters(given, tables), shooters)
    if isinstance(measure, ChanceToWin):
        _read_shooters([measure.attacker, measure.defender], tables)
    if measure is None:
        for rules in {table.rules for table in tables}:
            shooting_order(rules, order)
    return Bench(keys, shooters, order, measure, subjects.recipe)


def _read_shooters(given: Any, tables: Sequence[Scenario]) -> tuple[str, ...]:
    known = dict.fromkeys(formation.name for table in tables for formation in table.formations)
    if not (names := tuple(dict.fromkeys(readers.each(readers.name, "formations")(given)))):
        raise readers.wrong("study_shooters", [])
    for name in names:
        if name not in known:
            raise ScenarioError(spelling.unknown("name", name, known))
    return names


def _column(key: str) -> str:
    """The rules have a table called `cover`, and the rows a column."""
    return f"rules.{key}" if key in Ruling._fields else key


def _trial_of(outcome: Outcome, subjects: Subjects) -> Trial:
    return next(Trial(label, table, outcome.combination) for label, table in subjects if label == outcome.label)


def _first_duel(bench: Bench, subjects: Subjects, outcomes: Sequence[Outcome]) -> Duel | None:
    """It tells which values the study rests on."""
    fought = next((outcome for outcome in outcomes if outcome.value is not None), None)
    if fought is None or not isinstance(bench.measure, ChanceToWin):
        return None
    return bench.measure.duel_on(changed(bench.as_given(_trial_of(fought, subjects)), bench.keys, fought.combination))


def _first_illegal(bench: Bench, subjects: Subjects, outcomes: Sequence[Outcome]) -> Reason | None:
    """Why the first illegal table is so. Only that one is explained, as a straddle's remedy is slow to find."""
    if (outcome := next((outcome for outcome in outcomes if not outcome.legal), None)) is None:
        return None
    trial = _trial_of(outcome, subjects)
    given = bench.as_given(trial)
    try:
        why = changed(given, bench.keys, trial.combination).errors[0].why
    except ScenarioError as error:
        why = error.faults[0].why
    return Reason("study.illegal_at", where=where(bench.keys, trial), why=why.phrased(given.phrasing))
