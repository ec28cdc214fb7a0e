"""The form of the selected formation, piece or zone, or of several."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from samurai_sim.drawing import svg_items
from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.drawing.palette import Palette, palette_of
from samurai_sim.drawing.pictograms import emblems
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.fields import fields_of, typed_length
from samurai_sim.editing.groups import MIRRORS
from samurai_sim.model.entries import COVERS
from samurai_sim.model.formation import Formation, troops_in
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain
from samurai_sim.rulings.aim import armed_bases
from samurai_sim.studio.controls import (
    button,
    choice,
    field,
    fold,
    icon_button,
    note,
    request,
    row,
    stack,
    text,
    with_unit,
    yes_or_no,
)
from samurai_sim.words.errors import SamuraiError
from samurai_sim.words.reasons import language, phrasing, say, term

_ROWS = (
    ("name", "side", "kind"),
    ("x", "y", "facing", "turn"),
    ("hits",),
    ("diameter", "width", "depth"),
    ("cover", "blocks_sight"),
)
_LENGTHS = ("x", "y", "diameter", "width", "depth")
_MOST_BASES = 60
"""A bigger formation's ranks are only typed."""


def selection(editor: Editor, prefix: str) -> Tag:
    if editor.selected is None:
        return _several(editor, prefix) if editor.all_selected else tag("div")
    scenario, thing = editor.scenario, editor.thing()
    shown = fields_of(scenario, thing.name)
    rows = (
        row(*(_field(scenario, thing, key, shown[key], prefix) for key in keys if key in shown))
        for keys in _ROWS
        if not shown.keys().isdisjoint(keys)
    )
    rest = _formation(editor, thing, shown["ranks"]) if isinstance(thing, Formation) else [_help(thing)]
    title = say("form.named", name=term("studio_sort", type(thing).__name__.lower()), why=thing.name)
    return _form(scenario, prefix, title, stack(*rows, *rest), fold(say("studio.mirror"), _mirrors()))


def _form(scenario: Scenario, prefix: str, title: str, *contents: Tag) -> Tag:
    sides = (tag("option", value=livery.name) for livery in palette_of(scenario).liveries.values())
    actions = (icon_button(do, say(f"studio.{do}"), request(do), data_once=True) for do in ("duplicate", "delete"))
    form = fold(title, *contents, opened=True)
    return tag("div", "selection", form, row(*actions), tag("datalist", "", *sides, id=f"{prefix}sides"))


def _several(editor: Editor, prefix: str) -> Tag:
    scenario, names = editor.scenario, editor.all_selected
    sides = {each.side for each in scenario.formations if each.name in names}
    typed = text(
        min(sides) if len(sides) == 1 else "",
        request("set_side"),
        list=f"{prefix}sides",
        placeholder=say("studio.mixed"),
    )
    unit = term("unit", scenario.phrasing.unit)
    by = (
        field(say(f"studio.by_{key}", unit=unit), text("", None, name=key, placeholder="0"))
        for key in ("x", "y", "degrees")
    )
    shift = tag("form", "", row(*by, button(say("studio.shift"), None)), data_send=request("shift"))
    form = stack(field(term("studio_field", "side"), typed) if sides else tag("div"), shift)
    return _form(scenario, prefix, say("studio.several", count=len(names)), form, _mirrors())


def _mirrors() -> Tag:
    def ways(copy: bool) -> Tag:
        kind = "copy" if copy else "itself"
        buttons = (
            button(
                say(f"studio_mirror.{how}"),
                request("mirror", how=how, copy=copy),
                aria_label=say(f"studio_mirror.{kind}_{how}"),
            )
            for how in MIRRORS
        )
        return tag("div", "", note(say(f"studio_mirror.{kind}")), tag("div", "things", *buttons))

    return stack(ways(copy=False), ways(copy=True))


def _field(scenario: Scenario, thing: object, key: str, shown: str, prefix: str) -> Tag:
    label, send = term("studio_field", key), request("set_field", key=key)
    if key in _LENGTHS:
        return field(with_unit(label, shown), text(shown, send))
    if key == "side":
        blank = None if isinstance(thing, Formation) else say("studio.no_side")
        return field(label, text(shown, send, list=f"{prefix}sides", placeholder=blank))
    if isinstance(thing, Terrain) and (options := _options(scenario, thing).get(key)):
        return field(label, choice(shown, options, send))
    return field(label, text(shown, send))


def _options(scenario: Scenario, piece: Terrain) -> dict[str, dict[str, str]]:
    kind = scenario.rules.terrain[piece.kind]
    covers, answers = {each: term("cover", each) for each in COVERS}, yes_or_no()
    return {
        "kind": {name: term("kind", name) for name in scenario.rules.terrain},
        "cover": {"": say("studio.as_kind", value=covers[kind.cover]), **covers},
        "blocks_sight": {"": say("studio.as_kind", value=answers[str(kind.blocks_sight).lower()]), **answers},
    }


def _help(area: object) -> Tag:
    has_points = getattr(area, "polygon", None) or getattr(area, "strip", None)
    return note(say("studio.points_help" if has_points else "studio.size_help"))


def _formation(editor: Editor, formation: Formation, typed: str) -> Iterator[Tag]:
    yield _distance(editor, formation)
    if formation.bases <= _MOST_BASES:
        palette = palette_of(editor.scenario)
        yield from _bases(formation.ranks, palette, formation.side_key, (language(), phrasing()))
    else:
        yield field(term("column", "ranks"), text(typed, request("set_field", key="ranks")))
    if editor.shooter != formation.name and armed_bases(editor.scenario.body(formation.name), editor.scenario.rules):
        yield button(say("studio.make_shooter"), request("choose_shooter"))


def _distance(editor: Editor, formation: Formation) -> Tag:
    with suppress(SamuraiError):  # from a function of the designer's own
        if (shot := editor.shot()) and formation.name in shot:
            shown = typed_length(editor.scenario, shot[formation.name].distance)
            return field(
                with_unit(say("studio.distance_from", name=shot.shooter), shown), text(shown, request("set_distance"))
            )
    return tag("div")


@lru_cache(8)  # no step of a drag changes them
def _bases(typed: tuple[str, ...], palette: Palette, side: str, wording: object) -> tuple[Tag, Tag]:
    troops = {name: term("troop", name) for name in palette.rules.troops}
    ranks = [troops_in(rank) for rank in typed]
    present = {troop for rank in ranks for troop in rank}
    value, options = (present.pop(), troops) if len(present) == 1 else ("", {"": say("studio.mixed"), **troops})
    every = field(say("studio.every_base"), choice(value, options, request("set_troop")))
    rows = (_rank(palette, side, index, rank, troops) for index, rank in enumerate(ranks))
    return tag("div", "", note(say("studio.bases_help")), *rows), row(
        every, button(say("studio.add_rank"), request("add_rank"))
    )


def _rank(palette: Palette, side: str, index: int, rank: tuple[str, ...], troops: dict[str, str]) -> Tag:
    """Each base shows its emblem, and is itself the list from which its troop is picked."""
    livery, emblem_of = palette.liveries[side], emblems(palette.rules)
    bases = []
    for place, troop in enumerate(rank):
        label = say("studio.base", rank=index + 1, base=place + 1)
        send = request("set_troop", rank=index, base=place)
        picker = choice(troop, troops, send, aria_label=label, title=say("studio.base_tip", troop=troop))
        bases.append(tag("span", "base", svg_items.base(emblem_of[troop].on_base(), livery.fill, livery.ink), picker))
    steps = (
        icon_button(icon, say(f"studio.{icon}_bases", rank=index + 1), request("widen_rank", rank=index, by=by))
        for icon, by in (("less", -1), ("more", 1))
    )
    return tag("div", "rank", note(say("studio.rank", rank=index + 1)), *bases, row(*steps))
