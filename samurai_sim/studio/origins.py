"""What a form says of where its values are stated: in the table, or in a file that the game's tables share."""

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing.sharing import TABLE, Origins, Sharing, address_of
from samurai_sim.files.versions import Address
from samurai_sim.studio.controls import button, field, note, request, stack, switch, text
from samurai_sim.words.reasons import say


def scope(sharing: Sharing, section: str) -> Tag:
    """Where changes to that section go, and the choice of it."""
    file = getattr(sharing.editor.scenario, f"{section}_file")
    if not sharing.game:
        return stack(note(say(f"scope.alone_{section}" if file else "scope.alone", file=file and file.name)))
    if not file:
        return stack(
            note(say(f"scope.unnamed_{section}")), button(say("scope.name_them"), request("name_the_games_files"))
        )
    if section not in sharing.files:
        return stack(note(say("scope.unreadable", file=file.name)))
    here = switch(say("scope.here_only"), sharing.here_only, request("set_here_only"))
    return stack(note(say("scope.here" if sharing.here_only else f"scope.shared_{section}", file=file.name)), here)


def origin(origins: Origins, address: Address, label: str, *more: Tag | None) -> Tag:
    """Under a field: where its value comes from, the button that moves it, and any `more`."""
    where, shared = origins.of(address), address[0] in origins.named
    told = tag("span", "", say(f"scope.from_{where}")) if where and shared else None
    words = say("scope.to_game" if where == TABLE else "scope.to_table")
    send = request("move_value", address=address)
    move = button(words, send, title=label) if where and address[0] in origins.editable else None
    return tag("div", "origin", told, move, *more, data_origin=where)


def stray_rule(sharing: Sharing, key: str, label: str, hint: str) -> Tag:
    """The field of a rule in another tab than the rules'. It goes where they do, and says so."""
    address, value = address_of("rules", key), getattr(sharing.editor.scenario.rules, key)
    typed = text(str(value or ""), request("set_rule", path=[key]), placeholder=hint)
    unstated = sharing.is_shared(address) and not sharing.origins.of(address)
    whole_game = tag("span", "note", say("scope.whole_game")) if unstated else None
    return tag("div", "rule", field(label, typed), tag("span"), origin(sharing.origins, address, label, whole_game))
