"""What the rulebook leaves open, and the special rules that a designer can start from.

A question's words are under `[open_question]`, `[open_about]` and `[open_answer]`, and a rule's name is under
`[special_start]`.
"""

from dataclasses import dataclass, field
from typing import Any

from samurai_sim.model.special import SpecialRule

SAMPLE = 2000
"""Random tables, from seed 1. tests/benchmarks/questions.py counts on them."""

STARTERS: dict[str, dict[str, Any]] = {
    "into_melee": {"when": {"target_in_melee": True}, "then": {"forbid": True}},
    "from_melee": {"when": {"attacker_in_melee": True}, "then": {"forbid": True}},
    "close_enemy": {"when": {"distance": {"at_most": 2}}, "then": {"compulsory": True}},
    "long_bowshot": {"when": {"distance": {"more_than": 4}}, "only": "yumi", "then": {"bonus": -1}},
    "enfilade": {"when": {"from": ("flank", "rear")}, "then": {"dice_times": 1.5}},
    "high_ground": {"when": {"attacker_in": "escarpment"}, "then": {"range": 2}},
    "point_blank": {"when": {"attacker_has": "teppo", "distance": {"at_most": 1}}, "then": {"ignore_cover": True}},
    "impact": {"during": "melee", "when": {"round": {"at_most": 1}}, "only": "mounted", "then": {"bonus": 1}},
}


@dataclass(frozen=True)
class OpenQuestion:
    """The built-in `example` shows it. Our answer comes first, and is the only one if the rules have no switch for it.

    An answer is a value for each of the `paths` of the rules or, for a `starter`, whether that special rule is on.
    """

    example: str
    answers: dict[str, Any] = field(default_factory=lambda: {"ours": None})
    paths: tuple[str, ...] = ()
    starter: str | None = None
    changes: int = 0
    """On how many of the `SAMPLE` another answer changes the allowed targets or their dice, at most."""

    @property
    def has_a_switch(self) -> bool:
        return len(self.answers) > 1

    def is_stated_by(self, rule: SpecialRule) -> bool:
        """Whether a special rule is this question's under any name, even with more conditions or with exceptions."""
        ours = STARTERS[self.starter] if self.starter else None
        return ours is not None and all(ours[part].items() <= getattr(rule, part).items() for part in ("when", "then"))

    def is_settled_by(self, rule: SpecialRule) -> bool:
        """Whether it is, with none of those."""
        return self.is_stated_by(rule) and len(rule.when) == 1 and not rule.unless


def _option(option: str, example: str, changes: int, *values: Any) -> dict[str, OpenQuestion]:
    answers = {str(value).lower().replace(".", "_"): value for value in values}
    return {option: OpenQuestion(example, answers, (option,), changes=changes)}


_ALLOWED = {"allowed": False, "forbidden": True}
_FLAT = ("terrain.field.blocks_sight", "terrain.river.blocks_sight")

OPEN_QUESTIONS = {
    **_option("corridor_test", "across_the_line", 1551, "any", "centre", "whole"),
    **_option("sight", "partly_hidden", 490, "centre", "any", "whole"),
    **_option("corridor_margin", "three_margins", 480, 1, 0.5, 0),
    **_option("range_from", "part_in_range", 193, "base", "formation"),
    **_option("formations_block_sight", "formations_block", 180, False, True),
    **_option("larger_target_test", "just_double", 121, "at_least", "more_than"),
    **_option("friends_block", "friends_block", 84, False, True),
    **_option("range_to", "range_to_corridor", 63, "target", "corridor"),
    **_option("support_from", "second_rank", 56, "front", "base"),
    "field_hides": OpenQuestion("field_hides", {"true": True, "false": False}, _FLAT, changes=35),
    **_option("support_in_range", "support_any_range", 23, True, False),
    **_option("sight_from", "sight_from_front", 19, "formation", "front"),
    "into_melee": OpenQuestion("shooting_into_melee", _ALLOWED, starter="into_melee"),
    "from_melee": OpenQuestion("melee_in_cover", _ALLOWED, starter="from_melee"),
    "nearest": OpenQuestion("near_by_another_corner"),
    "exact_range": OpenQuestion("exact_range"),
    "friends_as_targets": OpenQuestion("shooting_into_melee"),
    "horseshoe": OpenQuestion("horseshoe"),
    "flush": OpenQuestion("flush"),
    "too_big_to_cross": OpenQuestion("too_big_to_cross"),
    "smallest_piece": OpenQuestion("twelve_in_two_ranks"),
    "diameter": OpenQuestion("small_pieces"),
    "surprise": OpenQuestion("no_surprise"),
}
"""Those that change most rulings come first."""
