"""Whatever is typed, only our own errors escape; and whatever loads also saves and loads back equal."""

from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from tables import ROOT, red, table

import samurai_sim as ss
from samurai_sim.cli.options import Flags

more = settings(max_examples=5 * settings.default.max_examples)
FILES = [
    (ROOT / "scenarios" / f"{name}.toml").read_text("utf-8")
    for name in ("skirmish", "house_rules", "clearing", "see_across_river")
]
SCRAPS = (
    *"[]{}=,.\"'#\n\\ +;×x-°“\u00a0\0é武0159",
    *("[[", "]]", '"""', "'''", "nan", "1e999", "true", "1979-05-27", "[]", "{}", "[[]]", "[1, 2]", '""', " UD"),
    *("samurai_yumi", "rules", "weapons", "troops", "terrain", "cover", "teppo", "range", "base", "sight", "any"),
    *("\n[[formation]]\n", "\n[rules]\n", "\nrules_file = ", "\nshape = ", "\nholes = ", "\nformat = ", "\nturn = "),
)
typed = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=7).map("".join)
values = st.recursive(
    typed | st.floats() | st.integers() | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(typed, inner, max_size=3),
    max_leaves=8,
)


def round_trip(make):
    try:
        scenario = make()
    except ss.ScenarioError as error:
        assert error.explain(lang="en") != "" != error.explain(lang="fr")
        return
    for each in (scenario, ss.Scenario(**scenario.fields())):
        each.save("saved.toml")
        assert ss.load("saved.toml") == scenario
    assert str(scenario) and all(finding.message for finding in ss.check(scenario))


@more
@given(typed)
def test_ranks(text):
    round_trip(lambda: table(red((5, 5), text)))


@more
@given(typed | st.floats() | st.integers())
def test_numbers(number):
    round_trip(lambda: table(red((number, 5))))
    round_trip(lambda: table(red((5, 5), facing=number)))


@more
@given(st.text(), typed)
def test_names_and_notes(name, notes):
    round_trip(
        lambda: ss.Scenario(
            title=name, notes=notes, formations=[red((5, 5), name=name)], expects=[{"shooter": name, "dice": {name: 1}}]
        )
    )


@more
@given(st.sampled_from([*ss.Formation.readers(), *ss.Terrain.readers(), "shape"]), values)
def test_any_value_in_any_field(key, value):
    for name in ("Shot", "Wood"):
        round_trip(lambda name=name: ss.example("clearing").change(name, **{key: value}))


@more
@given(st.sampled_from(["", "weapons.", "troops.", "weapons.teppo.", "cover.", "orders.x.", "terrain."]), typed, typed)
def test_set(prefix, key, value):
    round_trip(lambda: Flags(settings=(f"{prefix}{key}={value}", "weapons.teppo.range=5")).scenario("rulebook_example"))


@more
@given(st.sampled_from(list(ss.Rules.readers())), values)
def test_any_value_for_any_option(key, value):
    round_trip(lambda: ss.example("rulebook_example").with_rules(**{key: value}))


@more
@given(st.sampled_from(FILES), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), typed), min_size=1, max_size=2))
def test_whole_files(text, edits):
    for where, cut, scrap in edits:
        position = int(where * len(text))
        text = text[:position] + scrap + text[position + cut :]
    round_trip(lambda: ss.loads(text))


@more
@given(st.binary(max_size=40))
def test_any_bytes(data):
    Path("bytes.toml").write_bytes(data)
    round_trip(lambda: ss.load("bytes.toml"))
