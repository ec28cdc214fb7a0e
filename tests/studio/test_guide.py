"""The guide says only what can be done."""

import re

import pytest
import week
from browser import chromium, needs_chromium, served, tab

import samurai_sim as ss
from samurai_sim.studio.guide import FOLDER
from samurai_sim.words.reasons import LANGUAGES

GUIDES = {lang: (FOLDER / f"guide.{lang}.md").read_text("utf-8") for lang in LANGUAGES}


def test_the_two_languages_have_the_same_shape():
    english, french = (
        [block[:2] if block[0] in "#!1" else "" for block in text.split("\n\n")] for text in GUIDES.values()
    )
    assert english == french and len(week.named_in(GUIDES["en"])) == pytest.approx(
        len(week.named_in(GUIDES["fr"])), abs=2
    )


@needs_chromium
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_week_can_be_done_with_the_very_labels_and_pictures_that_the_guide_gives(lang, tmp_path):
    with served("game/", "--lang", lang) as (_, address), chromium() as browser, tab(browser, week.WINDOW) as page:
        page.goto(address)
        (done := week.Week(page, lang, tmp_path)).run()
        shown = page.locator(".ss-handbook img").evaluate_all("all => all.map(each => each.naturalWidth > 0)")
    assert week.named_in(GUIDES[lang]) - done.used == set()
    pictures = set(re.findall(r"\]\((.+?)\)", GUIDES[lang]))
    assert pictures == {path.name for path in tmp_path.glob("*.png")} and shown == [True] * len(pictures)
    assert (
        done.own["doubt"].encode() in done.downloads["book.download"]
        and done.downloads["playing.download"][:4] == b"%PDF"
    )
    assert [ss.check(ss.load(path), strict=True) for path in tmp_path.glob("game/[lt]*.toml")] == [(), ()]
