"""The rules of shooting and terrain as they stand, in plain sentences and tables, for a reader of the book."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from samurai_sim.model.entries import CATALOGUES, HOUSE, READING
from samurai_sim.model.questions import OPEN_QUESTIONS
from samurai_sim.model.rules import Rules
from samurai_sim.views.rules import rule_label, rule_value
from samurai_sim.words.reasons import say, term

_COLUMNS = {
    "weapons": ("range", "dice", "support", "bonus"),
    "troops": ("weapon", "base", "move", "bonus", "melee_dice", "hits_per_base", "cost"),
    "terrain": ("cover", "blocks_sight"),
    "orders": ("moves", "shoots"),
}
_USUAL = {"bonus": 0, "melee_dice": 1, "hits_per_base": None, "cost": None}


class Line(NamedTuple):
    text: str
    mark: str | None = None
    """If it is still ours: [house] or [reading]."""


class Prose:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._settings = {".".join(each.path): each for each in rules.settings()}
        self._decided = {path for key in rules.decided for path in OPEN_QUESTIONS[key].paths}

    def sections(self) -> dict[str, list[Line]]:
        parts = {"corridor": self._corridor, "sight": self._sight, "range": self._range, "choice": self._choice}
        parts |= {"dice": self._dice, "casualties": self._casualties, "terrain": self._terrain}
        return {say(f"prose_title.{key}"): lines for key, part in parts.items() if (lines := list(part()))}

    def table(self, option: str) -> tuple[list[str], list[list[Line]]]:
        """A header and rows. A column that says nothing yet is left out."""
        entries, kind = getattr(self.rules, option), CATALOGUES[option].kind
        keys = [key for key in _COLUMNS[option] if self._says_something(entries.values(), key)]
        header = [say(f"prose_title.{option}_column"), *(rule_label((option, "", key)) for key in keys)]
        return header, [[Line(term(kind, name)), *(self._cell(option, name, key) for key in keys)] for name in entries]

    def _says_something(self, entries: Iterable[Any], key: str) -> bool:
        in_force = key != "hits_per_base" or self.rules.hits_per_base is not None
        return key not in _USUAL or (in_force and any(getattr(each, key) != _USUAL[key] for each in entries))

    def _cell(self, option: str, name: str, key: str) -> Line:
        setting = self._settings[dotted := f"{option}.{name}.{key}"]
        if key == "bonus":
            return Line(f"{setting.value:+}" if setting.value else "–")
        if key in _USUAL and setting.value is None:
            return Line(str(self.rules.hits_per_base) if key == "hits_per_base" else "–")
        return Line(rule_value(setting.path, setting.value), self._mark(dotted))

    def _mark(self, key: str) -> str | None:
        mark = self._settings[key].mark
        return mark if mark in (HOUSE, READING) and key not in self._decided else None

    def _of(self, option: str, code: str | None = None, **facts: Any) -> Line:
        """The sentence of an option. A wording has one for each of its values."""
        value = self._settings[option].value
        worded = f"{option}_{str(value).lower()}" if isinstance(value, str | bool) else option
        return Line(say(f"prose.{code or worded}", value=value, **facts), self._mark(option))

    def _ours(self, question: str, mark: str = READING) -> Line:
        """What the rulings do where there is no switch. It stays ours until the designer agrees to it."""
        return Line(say(f"prose.{question}"), None if self.rules.decided.get(question) == "" else mark)

    def _corridor(self) -> Iterator[Line]:
        rules = self.rules
        yield self._of("corridor_angle", "corridor_angle" if rules.corridor_angle else "corridor_straight")
        yield self._of(
            "corridor_margin", {0: "margin_none", 0.5: "margin_half", 1: "margin_one"}.get(rules.corridor_margin)
        )
        yield self._of("corridor_test")
        yield self._ours("friends_as_targets")

    def _sight(self) -> Iterator[Line]:
        yield Line(say("prose.terrain_hides"))
        yield from map(self._of, ("sight", "sight_from"))
        yield self._ours("horseshoe")
        yield from map(self._of, ("formations_block_sight", "friends_block"))

    def _range(self) -> Iterator[Line]:
        yield Line(say("prose.front_fires"))
        yield from map(self._of, ("range_from", "range_to"))
        yield self._ours("exact_range")
        if supporting := tuple(term("weapon", name) for name, weapon in self.rules.weapons.items() if weapon.support):
            yield Line(say("prose.support", weapons=supporting))
            yield self._of("support_in_range")
            if self.rules.support_in_range and self.rules.range_from == "base":
                yield self._of("support_from")

    def _choice(self) -> Iterator[Line]:
        rules = self.rules
        yield Line(say("prose.priority"))
        yield self._ours("nearest")
        yield Line(say("prose.ties"), HOUSE)
        yield self._of("larger_target_test", ratio=rules.larger_target_ratio)
        if free := tuple(
            term("order", name) for name, order in rules.orders.items() if order.shoots and order.free_target
        ):
            yield Line(say("prose.free_target", orders=free))
        for key in ("into_melee", "from_melee"):
            if not any(rule.on and OPEN_QUESTIONS[key].is_stated_by(rule) for rule in rules.special.values()):
                yield Line(say(f"prose.{key}"), None if key in rules.decided else HOUSE)

    def _dice(self) -> Iterator[Line]:
        rules = self.rules
        yield self._of("hit_on", "never_hits" if rules.hit_on > 6 else None)
        yield self._of("fumble_on", {0: "no_fumble", 1: "fumble_one"}.get(rules.fumble_on))
        yield Line(say("prose.cover", light=rules.cover["light"], heavy=rules.cover["heavy"]))
        if rules.cover["none"]:
            yield Line(say("prose.cover_none", hits=rules.cover["none"]))
        yield Line(say("prose.cover_counts"))
        yield Line(
            say(
                "prose.own_melee_dice"
                if self._says_something(rules.troops.values(), "melee_dice")
                else "prose.melee_dice"
            ),
            HOUSE,
        )

    def _casualties(self) -> Iterator[Line]:
        if self.rules.hits_per_base:
            own = self._says_something(self.rules.troops.values(), "hits_per_base")
            yield self._of("hits_per_base", "own_hits_per_base" if own else None)
            yield from (Line(say(f"prose.{key}"), HOUSE) for key in ("lost_from_the_rear", "removed", "together"))

    def _terrain(self) -> Iterator[Line]:
        yield Line(say("prose.wholly"))
        yield self._ours("flush")
        yield Line(say("prose.straddle"), HOUSE)
        yield Line(say("prose.best_cover"), HOUSE)
        yield self._of("min_terrain_diameter")
        yield self._of("max_bases")
        yield Line(say("prose.moving"), HOUSE)
        yield Line(say("prose.no_cost"))
        if avoiding := tuple(term("order", name) for name, order in self.rules.orders.items() if order.avoids_terrain):
            yield Line(say("prose.avoids_terrain", orders=avoiding))
            yield self._ours("surprise")
