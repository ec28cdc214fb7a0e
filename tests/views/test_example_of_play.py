"""An example of play, and the figure of a roll."""

import io
import re

import pdfplumber
import pytest
from matplotlib.text import Text

import samurai_sim as ss
from samurai_sim.studio.book import Book
from samurai_sim.views.example_of_play import what_happens
from samurai_sim.views.roll import throw_of

EXAMPLE = ss.example("three_turns")


def words(figure):
    return " ".join(" ".join(each.get_text().split()) for each in figure.findobj(Text) if each.get_visible())


def test_it_has_turns_numbered_sentences_and_notes_but_no_coordinates():
    told = words(ss.play(EXAMPLE).storyboard())
    assert all(each in told for each in ("Turn 3", "3. Archers run round Paddy, 5.52 UD.", "Cover counts in the first"))
    assert not re.search(r"\(\d", told)


@pytest.mark.parametrize(
    ("step", "sentence"),
    [
        ({"move": (6, 2)}, "Horse move to their left, 2 UD."),
        ({"move": (8.75, 1.25), "facing": 90}, "Horse turn 90° to the right."),
        ({"move": (7.25, 4.25), "facing": 270}, "Horse move forward, 3 UD, and turn 90° to the left."),
    ],
)
def test_a_move_is_told_from_the_formations_own_front(step, sentence):
    assert what_happens(ss.play(EXAMPLE.replace(steps=[{"formation": "Horse", **step}])).events[0]) == sentence


@pytest.mark.parametrize("look", [{}, {"width": "A4"}, {"width": "8 cm"}, {"scale": "1:10"}])
def test_a_pdf_breaks_into_pages_of_a4_at_most_with_each_step_on_one(look):
    ss.play(EXAMPLE.with_rules(ud="4 cm")).storyboard(**look).savefig(file := io.BytesIO(), format="pdf")
    with pdfplumber.open(file) as pdf:
        assert len(pdf.pages) > 1 and all(page.width <= 595.3 and page.height <= 841.9 for page in pdf.pages)
        assert all(char["top"] >= 0 and char["bottom"] <= page.height for page in pdf.pages for char in page.chars)
        found = re.findall(
            r"(\d)\. [A-Z]\w+ (?:move|shoot|run|charge|and)", " ".join(page.extract_text() for page in pdf.pages)
        )
    assert found == list("12345678")


def test_no_text_is_under_ten_pixels_in_a_notebook():
    figure = ss.play(EXAMPLE).storyboard()
    smallest = min(each.get_fontsize() for each in figure.findobj(Text) if each.get_text())
    assert smallest * figure.dpi / 72 >= 10 and figure.get_figwidth() * figure.dpi < 760


def test_each_spent_fumble_lies_beside_the_hits_that_it_cancels():
    roll = ss.Roll((1, 6, 4, 5, 1, 1, 2), "heavy", 3, 2, 1, 0)
    groups = [[(die.face, die.kind[0]) for die in group] for group in throw_of(roll).groups]
    assert groups == [[(1, "f"), (4, "c"), (5, "c")], [(1, "f"), (6, "c")], [(1, "f")], [(2, "m")]]
    assert "Cover spends 2 fumbles to cancel 3" in words(roll.plot().figure)


def test_a_figure_shows_some_steps_and_says_when_we_rolled_for_it():
    s = EXAMPLE.replace(figures=[{"name": "turn", "steps": [4, 6]}])
    assert len((figure := s.figure("turn")).axes) == 3 and "seed 0" not in words(figure)
    unrolled = s.replace(steps=[step.changed({"dice": None}) for step in s.steps])
    assert "seed 0" in words(unrolled.figure("turn"))
    assert "no step 6" in ss.check(s.replace(steps=s.steps[:5]), strict=True)[0].message


def test_a_rule_change_that_spoils_it_does_not_pass_unnoticed():
    EXAMPLE.save("old.toml")
    (harder := EXAMPLE.with_rules(hits_per_base=1)).save("new.toml")
    assert [each.kind for each in ss.check(harder, strict=True)] == ["step", "figure"]
    rows = ss.changes("new.toml", since="old.toml").rows
    assert {("figure", "three_turns_played"), ("step", "5")} <= {(row["kind"], row["name"]) for row in rows}


def test_the_book_has_the_casualties_and_any_script():
    page = Book.of_table(EXAMPLE.replace(figures=[])).page
    assert all(
        each in page
        for each in ("A base is lost after 2 hits", "Points for each base", "Examples of play", "steps 1 to 8")
    )


def test_a_lost_base_is_drawn_as_an_empty_place_and_points_are_summed():
    hit = EXAMPLE.change("Spears", hits=4)
    assert "empty place" in words(hit.plot().figure) and "empty place" not in words(EXAMPLE.plot().figure)
    assert "blue: 39 points" in str(EXAMPLE) and "blue: 33 points" in str(hit)


def test_a_change_says_once_that_we_rolled_the_dice():
    (unrolled := EXAMPLE.replace(steps=[step.changed({"dice": None}) for step in EXAMPLE.steps])).save("old.toml")
    unrolled.with_rules(hit_on=5).save("new.toml")
    told = {
        (row["kind"], row["name"]): row["after"].count("seed 0")
        for row in ss.changes("new.toml", since="old.toml").rows
    }
    assert (told["figure", "three_turns_played"], told["step", "2"], told["step", "5"]) == (1, 0, 1)


def test_it_gives_the_values_that_its_own_steps_rest_on():
    moving, shooting, fighting = (
        words(ss.play(EXAMPLE.replace(steps=EXAMPLE.steps[:n], figures=[])).storyboard()) for n in (1, 2, 5)
    )
    assert "4+" not in moving and "2 hits for each base" in shooting
    assert "in melee for" not in shooting and "in melee for" in fighting


def test_a_hit_that_costs_no_base_is_told_only_under_casualties():
    assert "Horse lose no base, and have now taken 3 hits." in words(ss.play(EXAMPLE).storyboard())
    assert "lose no base" not in str(ss.play(ss.example("melee_in_cover"), seed=1))


def test_a_slide_off_an_edge_is_told_and_its_end_is_drawn():
    steps = [{"formation": "Horse", "melee": "Shot", "dice": {"Horse": [6, 6, 6], "Shot": [2]}}]
    table = ss.example("melee_in_cover").with_rules(hits_per_base=1).change("Shot", hits=3)
    told = words(ss.play(table.replace(steps=steps)).storyboard())
    assert "may not stay astride" in told and "where it ends" in told
