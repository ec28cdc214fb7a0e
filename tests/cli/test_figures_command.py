"""`samurai-sim figures`, which rebuilds the diagrams of a book."""

import json
from pathlib import Path

import pytest
from PIL import Image
from printed import pages_of

TABLE = """
formation = [
  { name = "Shot", side = "red", at = [10, 3], ranks = ["2 ashigaru_teppo"] },
  { name = "Horse", side = "blue", at = [10, 6], facing = 180, ranks = ["2 samurai_cavalry"] },
]
"""


def scenario(file, *names, more='width = "8 cm"'):
    blocks = "".join(f"[[figure]]\nname = {json.dumps(name)}\n{more}\n" for name in names)
    Path(file).write_text(TABLE + blocks, "utf-8")
    return file


def written():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.suffix != ".toml")


def test_every_block_is_written_under_its_own_name(cli):
    scenario("a.toml", "règle 2.1", "map"), scenario("b.toml", "console"), scenario("c.toml")
    status, out, _ = cli("figures", ".", "-o", "book/art", "--dpi", 254)
    assert status == 0 and out.startswith("Wrote 3 figures")
    assert written() == ["book", "book/art", "book/art/console.png", "book/art/map.png", "book/art/règle 2.1.png"]
    with Image.open("book/art/map.png") as image:
        assert image.width == 800


def test_a_changed_rule_redraws_the_book_and_nothing_else_does(cli):
    def build(*flags):
        assert cli("figures", "a.toml", "-o", "art", "--format", "SVG", *flags)[0] == 0
        return Path("art/shot.svg").read_text("utf-8")

    scenario("a.toml", "shot", more='shooter = "Shot"')
    assert (first := build()) == build() and "2d6" in first
    assert "2d6" not in build("--set", "weapons.teppo.range=2")


def test_a_flag_hides_more_and_never_less(cli):
    scenario("a.toml", "map", more='hide = ["legend"]')
    assert cli("figures", "a.toml", "-o", ".", "--format", "svg", "--hide", "names")[0] == 0
    text = Path("map.svg").read_text("utf-8")
    assert ">Horse<" not in text and ">side red<" not in text and " UD<" in text


def test_a_flag_goes_on_top_of_every_block(cli):
    status, out, _ = cli("figures", scenario("a.toml", "map"), "-o", "art", "--format=pdf", "--width=4in", "--json")
    assert status == 0 and [figure["name"] for figure in json.loads(out)["figures"]] == ["map"]
    assert [round(page.width, 2) for page in pages_of(Path("art/map.pdf").read_bytes())] == [288]


@pytest.mark.parametrize(
    "name", ["../out", "..", "a/b", "a\\b", "C:x", ".hidden", "why?", "NUL", "con.2", "Com1", "a\nb", "é" * 101]
)
def test_a_name_never_steers_a_path(name, cli):
    status, _, err = cli("figures", scenario("a.toml", "fine", name), "-o", "art")
    assert status == 2 and "a.toml, line 10" in err and written() == []


@pytest.mark.parametrize("names", [("map", "map"), ("Map", "map"), ("carré", "carre\u0301")])
def test_two_figures_with_one_name_are_an_error(names, cli):
    status, _, err = cli("figures", scenario("a.toml", names[0]), scenario("b.toml", names[1]), "-o", "art")
    assert status == 2 and "b.toml, line 7" in err and "of a.toml" in err and written() == []


def test_one_faulty_figure_leaves_the_book_as_it_was(cli):
    scenario("a.toml", "map"), scenario("b.toml", "shot", more='shooter = "Shoot"')
    Path("art").mkdir(), Path("art/map.png").write_text("as it was")
    status, _, err = cli("figures", "a.toml", "b.toml", "-o", "art")
    assert status == 2 and "b.toml, line" in err and 'Did you mean "Shot"' in err
    assert written() == ["art", "art/map.png"] and Path("art/map.png").read_text() == "as it was"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("none.toml -o art", "no [[figure]] block"),
        ("a.toml -o a.toml", "Give -o a folder"),
        ("a.toml -o a.toml/art", "a.toml"),
        ("a.toml -o art --format tiff", "png, svg or pdf"),
        ("a.toml", "-o is missing"),
    ],
)
def test_a_wrong_command_says_what_to_do(arguments, said, cli):
    scenario("a.toml", "map"), scenario("none.toml")
    status, _, err = cli("figures", *arguments.split())
    assert status == 2 and said in err and written() == []
