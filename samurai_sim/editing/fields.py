"""The boxes of a form: what each shows, and what typing in one changes."""

from collections.abc import Sequence
from typing import Any

from samurai_sim.editing.placing import Thing
from samurai_sim.model import readers
from samurai_sim.model.formation import Formation, troops_in
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, number, term

_DECIMALS = 6
_MAY_BE_BLANK = ("cover", "blocks_sight", "side")


def fields_of(scenario: Scenario, name: str) -> dict[str, str]:
    """The text of each box for a formation, a piece or a zone, in the style's units and the language in force."""
    thing = scenario[name]
    lengths = {key: typed_length(scenario, value) for key, value in _lengths(thing).items()}
    if isinstance(thing, Formation):
        ranks = " / ".join(thing.ranks)
        return {"name": thing.name, "side": thing.side, **lengths, "facing": _number(thing.facing), "ranks": ranks}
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
        lengths[key] = scenario.argument(key, readers.coordinate if key in ("x", "y") else readers.size, typed)
        return scenario.change(name, **_from_lengths(thing, key, lengths))
    if isinstance(typed, str) and key == "ranks":
        typed = [rank for rank in typed.replace("\n", "/").split("/") if rank.strip()]
    if isinstance(typed, str) and not typed.strip() and key in _MAY_BE_BLANK and not isinstance(thing, Formation):
        typed = None
    return scenario.change(name, **{key: typed})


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
