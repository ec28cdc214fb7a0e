"""A sample of each result that has a figure, and what any figure must be like."""

from itertools import combinations

from matplotlib.text import Text
from tables import red, table

import samurai_sim as ss

ODD_NAMES = ["$5 & <b>$", "[red]", "_left", "武田"]


def texts(figure):
    figure.canvas.draw()
    ticks = {id(label) for ax in figure.axes for axis in (ax.xaxis, ax.yaxis) for label in axis.findobj(Text)}
    return [text for text in figure.findobj(Text) if text.get_visible() and text.get_text() and id(text) not in ticks]


def words(figure):
    return " | ".join(text.get_text().replace("\n", " ") for text in texts(figure))


def assert_tidy(figure):
    boxes = [(text.get_text(), text.get_window_extent()) for text in texts(figure)]
    assert [(a, b) for (a, first), (b, second) in combinations(boxes, 2) if first.padded(-0.5).overlaps(second)] == []
    assert [text for text, box in boxes if not (figure.bbox.contains(*box.p0) and figure.bbox.contains(*box.p1))] == []


def results():
    battle, book, fight = map(ss.example, ("battle", "rulebook_example", "melee_in_cover"))
    return {
        "table": lambda: battle,
        "empty table": lambda: ss.Scenario(),
        "problems": lambda: ss.example("illegal_placements"),
        "shot": lambda: ss.shoot(book, "Shot"),
        "crowded shot": lambda: ss.shoot(battle, "Blue villagers"),
        "long shot": lambda: ss.shoot(battle.with_rules(weapons={"yumi": {"range": 40}}), "Red bows"),
        "unarmed": lambda: ss.shoot(book, "Horse"),
        "no enemy": lambda: ss.shoot(table(red((10, 16))), "Shot"),
        "sight": lambda: ss.sight(ss.example("seam"), "Shot", "Spears"),
        "odds": lambda: ss.odds(12, cover="heavy"),
        "move": lambda: ss.move(ss.example("run_round_wood"), "Runners", to=(12, 10), order="run"),
        "no move": lambda: ss.contact(fight, "Horse", "Shot"),
        "reach": lambda: ss.reach(battle, "Red horse"),
        "melee": lambda: ss.melee(fight, "Horse", "Shot"),
        "event": lambda: ss.play(fight, seed=1).events[0],
        "threat": lambda: ss.threat_map(ss.example("skirmish"), ["Archers"], "Spears"),
        "sweep": lambda: ss.sweep(book, "Shot", "Horse", to=(13, 13)),
        "comparison": lambda: ss.compare(book, "Shot", variants={"long teppo": {"weapons": {"teppo": {"range": 5}}}}),
    }
