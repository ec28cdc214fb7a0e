"""The boxes of a form: what each shows, and what typing in one changes."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from samurai_sim.editing.placing import Thing, moved
from samurai_sim.editing.snap_offsets import Range, shifted
from samurai_sim.geometry.frames import as_point, place, unit
from samurai_sim.geometry.tolerance import Array
from samurai_sim.model import readers
from samurai_sim.model.formation import Formation, troops_in
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain
from samurai_sim.rulings.shooting import Shot
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, number, term

_DECIMALS = 3
_MAY_BE_BLANK = ("cover", "blocks_sight", "side")


def fields_of(scenario: Scenario, name: str) -> dict[str, str]:
    """The text of each box for a formation, a piece or a zone, in the style's units and the language in force."""
    thing = scenario[name]
    lengths = {key: typed_length(scenario, value) for key, value in _lengths(thing).items()}
    if isinstance(thing, Formation):
        ranks = " / ".join(thing.ranks)
        hits = {"hits": str(thing.hits)} if thing.hits or scenario.rules.hits_per_base else {}
        return {
            "name": thing.name,
            "side": thing.side,
            **lengths,
            "facing": _number(thing.facing),
            "ranks": ranks,
        } | hits
    if isinstance(thing, Terrain):
        blocks = "" if thing.blocks_sight is None else str(thing.blocks_sight).lower()
        about = {"kind": thing.kind, "cover": thing.cover or "", "blocks_sight": blocks}
    else:
        about = {"side": thing.side or ""}
    return {"name": thing.name, **about, **lengths, "turn": _number(thing.turn)}


def with_field(scenario: Scenario, name: str, key: str, typed: Any) -> Scenario:
    """The scenario once that has been typed in one box. What the box already shows changes nothing."""
    thing, shown = scenario[name], fields_of(scenario, name)
    key = readers.choice(shown, "key")(key)
    if typed == shown[key]:  # its last digits are not shown, and may be what makes it exact
        return scenario
    if key in (lengths := _lengths(thing)):
        reader = readers.coordinate if key in ("x", "y") else readers.size
        lengths[key] = scenario.argument(key, reader, meant(typed, shown[key]))
        return scenario.change(name, **_from_lengths(thing, key, lengths))
    if isinstance(typed, str) and key == "ranks":
        typed = [rank for rank in typed.replace("\n", "/").split("/") if rank.strip()]
    typed = 0 if key == "hits" and not str(typed).strip() else typed
    if isinstance(typed, str) and not typed.strip() and key in _MAY_BE_BLANK and not isinstance(thing, Formation):
        typed = None
    return scenario.change(name, **{key: typed})


def at_distance(shot: Shot, name: str, typed: str) -> Scenario:
    """With an enemy slid to that distance: along the corridor if it is in it, and else straight to or fro."""
    scenario, aim, target = shot.scenario, shot.aim, shot[name]
    wanted = scenario.argument("distance", readers.length, length_meant(scenario, typed, target.distance))
    shape, inside = scenario.footprint(name), target.visible is not None
    ways = [place((0, 1), (0, 0), aim.body.formation.facing)] if inside or not target.distance else []
    ways += [unit(np.diff(shapely.shortest_line(aim.front, shape).coords, axis=0)[0])] if target.distance else []

    def excess(offset: Array) -> float:
        there = shifted([shape], offset)
        return float(aim.front.distance((aim.measured(there) if inside else there)[0]) - wanted)

    for way in ways:
        if (offset := Range(excess, target.why, np.copy).reached(np.zeros(2), way)) is not None:
            there = moved(scenario, name, as_point((scenario[name].at + offset).round(10)))
            if there.errors:  # it would have no ruling, and so no distance to put right
                raise ScenarioError(
                    Reason(f"editor.distance_{there.errors[0].code}", name=name, distance=float(wanted))
                )
            return there
    raise ScenarioError(Reason("editor.no_such_distance", name=name))


def is_bare(typed: object) -> bool:
    return bool(re.fullmatch(r"[-+\d\s.,x×*]*\d[\s.,]*", str(typed)))


def meant(typed: Any, shown: str) -> Any:
    """A bare number is in the unit that its field shows."""
    found = re.search(r"[^\d\s.,]+$", shown)
    return f"{typed.strip()} {found[0]}" if found and isinstance(typed, str) and is_bare(typed) else typed


def length_meant(scenario: Scenario, typed: Any, now: float) -> Any:
    """For a field that shows `now`. What it shows stands for that very length, whose last digits it leaves out."""
    shown = typed_length(scenario, now)
    return now if typed == shown else meant(typed, shown)


def ranks_of(formation: Formation) -> list[list[str]]:
    """The troop of each base, rank by rank."""
    return [list(troops_in(rank)) for rank in formation.ranks]


def typed_ranks(ranks: Sequence[Sequence[str]]) -> list[str]:
    """Ranks as a file has them. An empty one is dropped."""
    bases = readers.each(readers.each(readers.name, "rank_bases"), "ranks")(ranks)
    if not any(bases):
        raise ScenarioError(Reason("editor.last_base"))
    return [", ".join(f"1 {troop}" for troop in rank) for rank in bases if rank]


def typed_length(scenario: Scenario, value: float) -> str:
    """A length as one would type it: bare in UD, and otherwise with its unit."""
    phrasing = scenario.phrasing
    text = _number(value * phrasing.per_ud)
    return text if phrasing.unit == "UD" else f"{text} {term('unit', phrasing.unit)}"


def _number(value: float) -> str:
    return number(value, _DECIMALS)


def _lengths(thing: Thing) -> dict[str, float]:
    lengths = dict(zip("xy", thing.at, strict=True))
    if isinstance(thing, Formation):
        return lengths
    if thing.circle:
        return {**lengths, "diameter": thing.circle["diameter"]}
    if thing.rectangle:
        return {**lengths, **dict(zip(("width", "depth"), thing.rectangle["size"], strict=True))}
    return {**lengths, "width": thing.strip["width"]} if thing.strip else lengths


def _from_lengths(thing: Thing, key: str, lengths: dict[str, Any]) -> dict[str, Any]:
    at = lengths["x"], lengths["y"]
    if key in ("x", "y") or isinstance(thing, Formation):
        return {"at": at}
    if thing.circle:
        return {"circle": {"at": at, "diameter": lengths["diameter"]}}
    if thing.strip:
        return {"strip": {"through": thing.strip["through"], "width": lengths["width"]}}
    return {"rectangle": {"at": at, "size": (lengths["width"], lengths["depth"])}}
