"""A special rule in words: as a sentence, clause by clause, and as it stands for one target."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from samurai_sim.model.entries import BASES, gait
from samurai_sim.model.rules import Rules
from samurai_sim.model.special import CONDITIONS, EFFECTS, MELEE, OPEN, SHOOTING, SpecialRule, within
from samurai_sim.rulings.shooting import Shot, Target
from samurai_sim.words.reasons import Reason, capital, language, printable, say, sentence, templates, term


def told(rule: SpecialRule, rules: Rules) -> str:
    """The designer's own sentence, or else ours."""
    return printable(" ".join(rule.text.split())) or sentence_of(rule, rules)


def sentence_of(rule: SpecialRule, rules: Rules) -> str:
    """Such as "When the target is in melee, it cannot be shot." """
    spoken_of = bool(rule.when) and all(key.startswith("target") for key in rule.when)
    target, only = Reason("special.it" if spoken_of else "special.the_target"), _words("bases", rule.only, rules)
    effects = tuple(_effect(key, value, target, only) for key, value in rule.then.items())
    text = say("special.then", effects=effects)
    if rule.when:
        code = "special.when" if len(rule.when) == len(effects) == 1 else "special.when_then"
        text = say(code, conditions=clauses(rule.when, rules), then=text)
    if rule.during == MELEE:
        text = say("special.in_melee", then=text)
    if rule.unless:
        text = say("special.unless", then=text, conditions=clauses(rule.unless, rules))
    return sentence(capital(text))


def clauses(conditions: Mapping[str, Any], rules: Rules) -> tuple[Reason, ...]:
    return tuple(_condition(key, value, rules) for key, value in conditions.items())


def idle(rule: SpecialRule, rules: Rules) -> Reason | None:
    """Why a rule that loads can do nothing as the other rules stand, where that is plain."""
    when = rule.when
    if rule.unless and rule.unless.items() <= when.items():
        return Reason("special_idle.excepted")
    if "order" in when and not any(rules.orders[order].shoots for order in when["order"]):
        return Reason("special_idle.order")
    if rule.during == MELEE and False in (when.get("attacker_in_melee"), when.get("target_in_melee")):
        return Reason("special_idle.melee")
    counts = np.arange(1, rules.max_bases + 1)
    if not all(within(counts, when[key]).any() for key in ("attacker_bases", "target_bases") if key in when):
        return Reason("special_idle.bases", most=rules.max_bases)
    armed = {
        word
        for name, troop in rules.troops.items()
        if troop.weapon
        for word in (name, troop.weapon, gait(troop.mounted))
    }
    if rule.only and rule.during == SHOOTING and armed.isdisjoint(rule.only):
        return Reason("special_idle.unarmed")
    return None


def word_label(sort: str, word: str, rules: Rules) -> str:
    """One word of a condition, as a menu offers it."""
    if sort == "bases":
        return term("troop" if word in tuple(rules.troops) else "gait" if word in BASES else "weapon", word)
    return say("special.open") if word == OPEN else term({"arcs": "arc", "orders": "order"}.get(sort, "kind"), word)


def part_label(keys: Sequence[str]) -> str:
    """What a form calls a value of a rule: "When, the distance, at most"."""
    known = templates(language())
    return ", ".join(known.get(f"special_key.{key}") or printable(key) for key in keys)


def special_lines(rules: Rules, during: str) -> list[str]:
    """Which special rules are in force in that phase, if any."""
    names = tuple(name for name, rule in rules.special.items() if rule.on and rule.during == during)
    return [say("special.in_force", names=names), *idle_lines(rules, names)] if names else []


def idle_lines(rules: Rules, names: Iterable[str]) -> list[str]:
    found = {name: idle(rules.special[name], rules) for name in names}
    return [
        sentence(say("form.named", name=say("special.named", name=name), why=why)) for name, why in found.items() if why
    ]


def standings(shot: Shot, target: Target) -> Iterator[tuple[str, bool, Reason]]:
    """Each special rule's name, whether it holds for that target, and why."""
    judge, rules = shot.judge, shot.scenario.rules
    pair = judge.here(np.array([shot.scenario.row(target.name)]))
    facts = judge.circumstances(pair, np.array([target.visible is not None]))
    for name, rule in rules.special.items():
        if not rule.on or rule.during != SHOOTING:
            yield name, False, Reason("special.of_the_melee" if rule.on else "special.off")
        elif failed := {key: value for key, value in rule.when.items() if not np.all(facts.met(key, value))}:
            yield name, False, Reason("special.failed", conditions=clauses(failed, rules))
        elif not facts.holding((rule,)).item():
            yield name, False, Reason("special.excepted", conditions=clauses(rule.unless, rules))
        else:
            yield name, True, Reason("special.holds")


def _condition(key: str, value: Any, rules: Rules) -> Reason:
    takes, (who, _, what) = CONDITIONS[key].takes, key.partition("_")
    facts: dict[str, Any] = {"who": Reason(f"special.the_{who}")} if what else {}
    if takes == "flag":
        return Reason(f"special_if.{'' if value else 'not_'}{what}", **facts)
    if key == "round" and not within(2, value) and not {"at_least", "more_than"} & value.keys():
        return Reason("special_if.first_round")
    if takes in ("counts", "lengths"):
        bounds = tuple(Reason(f"special_{what or key}.{bound}", limit=limit) for bound, limit in value.items())
        return Reason(f"special_if.{what or key}", bounds=bounds, **facts)
    if takes == "places" and OPEN in value:
        kinds = tuple(kind for kind in value if kind != OPEN)
        return Reason(
            "special_if.in_or_open" if kinds else "special_if.open", words=_words(takes, kinds, rules), **facts
        )
    return Reason(f"special_if.{what or key}", words=_words(takes, value, rules), **facts)


def _words(sort: str, words: Sequence[str], rules: Rules) -> tuple[str, ...]:
    return tuple(word_label(sort, word, rules) for word in words)


def _effect(key: str, value: Any, target: Reason, only: tuple[str, ...]) -> Reason:
    takes = EFFECTS[key].takes
    if takes in ("flag", "switch"):
        return Reason(f"special_then.{key}" if value else f"special_then.not_{key}", target=target)
    if takes in ("cover", "factor"):
        return Reason(f"special_then.{key}", target=target, value=value)
    code = f"special_then.{key}_{'less' if value < 0 else 'more'}{'_only' * bool(only)}"
    return Reason(code, value=abs(value), only=only)
