"""Seeded edits of seeded layouts: a comment stays with its own thing, and an undone edit gives the same bytes."""

import os
import re
from itertools import count
from pathlib import Path
from random import Random

import pytest

import samurai_sim as ss

SEEDS = range(int(os.environ.get("EXAMPLES", 40)))
SHAPES = {
    "circle": {"at": [9, 9], "diameter": 4},
    "rectangle": {"at": [5, 6], "size": [6, 4]},
    "strip": {"through": [[0, 9], [9, 9]], "width": 4},
    "polygon": [[0, 0], [8, 0], [8, 8], [0, 8]],
}
RANKS = ["2 samurai_yumi", "2 ashigaru_yari", "2 ashigaru_teppo", "2 samurai_katana"]


class Typist:
    """Types a scenario in one of many layouts. Each comment says whose it is, as `@F1.7`."""

    def __init__(self, random):
        self.random, self.numbers = random, count()

    def file(self):
        pick, inline, blocks = self.random, [], []
        for word, make in (("formation", self.formation), ("terrain", self.piece), ("zone", self.zone)):
            things = [make(f"{word[0].upper()}{n}") for n in range(pick.randint(0, 3))]
            if pick.random() < 0.35:
                inline.append(self.inline(word, things))
            else:
                blocks += [self.block(word, thing) for thing in things]
        pick.shuffle(blocks)
        rules = pick.choice(['rules.ud = "4 cm"\n', 'rules = { ud = "4 cm" }\n', '[rules]\nud = "4 cm"\n'])
        text = pick.choice(["\n", "", "\n\n"]).join(["# @file.0\nformat = 1\n", *inline, rules, *blocks])
        text = pick.choice(["", "\ufeff"]) + pick.choice([text, text + "\n", text.rstrip("\n")])
        return text.replace("\n", pick.choice(["\n", "\r\n"]))

    def formation(self, name):
        at = [self.random.choice([3, 4.5, "12 cm"]), 3]
        return {"name": name, "side": "red", "at": at, "facing": 90, "ranks": self.random.sample(RANKS, 2)}

    def zone(self, name):
        shape = self.random.choice(list(SHAPES))
        return {"name": name, shape: SHAPES[shape]}

    def piece(self, name):
        return self.zone(name) | {"kind": "forest", "cover": "heavy"}

    def comment(self, name, form=" # {}"):
        return form.format(f"@{name}.{next(self.numbers)}") * (self.random.random() < 0.4)

    def value(self, name, value):
        if isinstance(value, dict):
            return "{ " + ", ".join(f"{key} = {self.value(name, each)}" for key, each in value.items()) + " }"
        if isinstance(value, list) and self.random.random() < 0.25:
            return "[\n" + "".join(f"    {self.value(name, each)},{self.comment(name)}\n" for each in value) + "  ]"
        return repr(value)

    def block(self, word, thing):
        name, tables = thing["name"], []
        lines = [self.comment(name, "# {}\n") + f"[[{word}]]"]
        for key, value in thing.items():
            form = self.random.choice(["plain", "dotted", "table"]) if isinstance(value, dict) else "plain"
            if form == "plain":
                lines.append(self.comment(name, "# {}\n") + f"{key} = {self.value(name, value)}")
            elif form == "dotted":
                lines += [f"{key}.{part} = {self.value(name, each)}" for part, each in value.items()]
            else:
                tables = [f"[{word}.{key}]", *(f"{part} = {self.value(name, each)}" for part, each in value.items())]
        return "".join(line + self.comment(name) + "\n" for line in lines + tables)

    def inline(self, word, things):
        if self.random.random() < 0.3:
            return f"{word} = [{', '.join(self.value(thing['name'], thing) for thing in things)}]\n"
        commas = [*"," * (len(things) - 1), self.random.choice([",", ""])]
        lines = (
            self.comment(name, "  # {}\n") + f"  {self.value(name, thing)}{comma}{self.comment(name)}\n"
            for thing, comma in zip(things, commas, strict=False)
            for name in [thing["name"]]
        )
        return f"{word} = [\n{''.join(lines)}]\n"


def owners(text):
    """The name of the thing that a reader would take each comment to be about."""
    names = re.findall(r"name = ['\"](\w+)", text)
    starts = [found.start() for found in re.finditer(r"(?:^ *#.*\n)*(?:^\[\[[a-z]| *\{ name)", text, re.M)]
    assert len(names) == len(starts)
    return {
        found[0]: [None, *names][sum(start <= found.start() for start in starts)]
        for found in re.finditer(r"@\w+\.\d+", text)
    }


def edit(scenario, pick, names, new_name):
    """One edit. `names` follows what each of the file's things is now called."""
    things = [*scenario.formations, *scenario.terrain, *scenario.zones]
    kind = pick.choice(["add", "order", "rules", *["remove", "rename", "move", "shape", "key"] * 2 * bool(things)])
    if kind == "add":
        new = pick.choice(
            [
                ss.Formation(name=new_name, side="red", at=(3, 3), facing=90, ranks=RANKS[:2]),
                ss.Terrain(name=new_name, kind="forest", cover="heavy", circle=SHAPES["circle"]),
                ss.Zone(name=new_name, polygon=SHAPES["polygon"]),
            ]
        )
        return scenario.add(new)
    if kind == "order":
        key = pick.choice(["formations", "terrain", "zones"])
        return scenario.replace(**{key: getattr(scenario, key)[::-1]}, title=new_name)
    if kind == "rules":
        return scenario.with_rules(**pick.choice([{"ud": "3 cm"}, {"hit_on": 4}, {"weapons": {"yumi": {"dice": 2}}}]))
    thing = pick.choice(things)
    if kind in ("remove", "rename"):
        now = new_name if kind == "rename" else None
        names.update({first: now for first, name in names.items() if name == thing.name})
        return scenario.change(thing.name, name=now) if now else scenario.remove(thing.name)
    shape = pick.choice(list(SHAPES))
    fields = {
        "move": {"at": (pick.randint(1, 20), pick.uniform(1, 20))},
        "shape": {"ranks": pick.sample(RANKS, pick.randint(1, 4))} if "ranks" in dir(thing) else {shape: SHAPES[shape]},
        "key": {ss.Formation: {"facing": 0}, ss.Terrain: {"cover": None, "turn": 5}, ss.Zone: {"side": "b"}}[
            type(thing)
        ],
    }
    return scenario.change(thing.name, **fields[kind])


def opened(seed):
    pick, path = Random(seed), Path("table.toml")
    text = Typist(pick).file()
    path.write_bytes(text.encode())
    return pick, path, text, ss.load(path)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_comment_stays_with_its_own_thing(seed):
    pick, path, text, scenario = opened(seed)
    comments = {tag: tag[1:].partition(".")[0] for tag in owners(text)}
    names = {name: name for name in comments.values()}
    for step in range(5):
        scenario = edit(scenario, pick, names, f"N{step}")
        scenario.save(path)
        now = path.read_bytes().decode()
        assert ss.load(path) == scenario
        assert owners(now) == {tag: names[of] if of != "file" else None for tag, of in comments.items() if names[of]}
        assert now.count("\r\n") == now.count("\n") * ("\r\n" in text)
        scenario = pick.choice([scenario, ss.load(path)])


@pytest.mark.parametrize("seed", SEEDS)
def test_an_undone_edit_gives_the_same_bytes(seed):
    pick, path, text, first = opened(seed)
    scenario = first
    for step in range(3):
        scenario = edit(scenario, pick, {}, f"N{step}")
        scenario.save(path)
    for undone in (first, scenario.replace(**first.fields())):
        undone.save(path)
        assert path.read_bytes().decode() == text


@pytest.mark.parametrize("seed", SEEDS)
def test_an_edit_that_is_taken_back_in_a_later_sitting_gives_the_same_bytes(seed):
    _, path, text, first = opened(seed)
    renames = {thing.name: f"New {thing.name}" for thing in first}
    scenario = first.add(*[thing.changed({"name": f"Twin {thing.name}"}) for thing in first])
    for old, new in renames.items():
        scenario = scenario.change(old, name=new)
    scenario.with_rules(ud="8 cm").save(path)
    scenario = ss.load(path).remove(*[f"Twin {name}" for name in renames]).with_rules(ud="4 cm")
    for old, new in renames.items():
        scenario = scenario.change(new, name=old)
    scenario.save(path)
    assert path.read_bytes().decode().replace("'", '"') == text.replace("'", '"')
