"""The guide's week, done with the mouse. It takes the guide's pictures, and notes each label that it uses."""

import re
from pathlib import Path

from browser import Hand

from samurai_sim.words.reasons import overriding, say

WINDOW = {"width": 1100, "height": 700}
OWN_WORDS = {
    "en": {
        "title": "The ford", "monk": "Warrior monk", "bows": "Archers", "monks": "Monks", "horse": "Horse",
        "red": "red", "blue": "blue", "doubt": "At the club.", "reason": "It is the easiest to see on a table.",
        "figure": "Choosing a target", "note": "The bows are less sure from afar.",
    },
    "fr": {
        "title": "Le gué", "monk": "Moine soldat", "bows": "Archers", "monks": "Moines", "horse": "Cavaliers",
        "red": "rouge", "blue": "bleu", "doubt": "Vu au club.", "reason": "C'est le plus simple à voir sur la table.",
        "figure": "Le choix de la cible", "note": "De loin, les arcs sont moins sûrs.",
    },
}  # fmt: skip


class Week:
    """`page` shows a new game. `pictures` is the folder for them, if they are wanted."""

    def __init__(self, page, lang, pictures=None):
        self.page, self.lang, self.own, self.pictures = page, lang, OWN_WORDS[lang], pictures
        self.used, self.downloads = set(), {}

    def run(self):
        for day in (self.start, self.army, self.map, self.doubt, self.special_rule, self.changes, self.diagram):
            day()
        self.example_of_play()
        self.book()

    def start(self):
        self.page.get_by_label(self.label("folder.new_title")).fill(self.own["title"])
        self.picture("game", self.page.locator(".ss-sheet"), height=445)
        self.page.get_by_role("button", name=self.label("folder.add"), exact=True).click()
        self.hand = Hand(self.page)

    def army(self):
        self.press("shell.table")
        self.type("studio.ud", "4 cm")
        self.hand.field(self.label("studio.units")).select_option("cm")
        self.hand.settle()
        self.type("studio.table_width", "100")
        self.type("studio.table_depth", "70")
        self.press("shell.rules", "studio_rule.sizes_section")
        self.type("studio_rule.bases_foot", "40 x 40 mm")
        self.press("studio_rule.sizes_section", "studio_rule.troops_section")
        self.type("studio_rule.troops_new", self.own["monk"])
        self.type("studio_rule.troops_melee_dice", "2")
        self.type("studio_rule.troops_cost", "9")
        self.hand.field(self.label("studio_rule.troops_cost")).scroll_into_view_if_needed()
        self.picture("troop", self.page.locator(".ss-side"))
        self.press("studio_rule.troops_section", "shell.ruling")
        for name, side, at, troop in (
            ("bows", "red", (12, 3), self.say("troop.samurai_yumi")),
            ("monks", "blue", (12, 8), self.own["monk"]),
            ("horse", "blue", (19, 13), self.say("troop.samurai_cavalry")),
        ):
            self.press("shell.formation")
            self.hand.click(at)
            self.type("studio_field.name", self.own[name])
            self.type("studio_field.side", self.own[side])
            self.type("studio_field.facing", "0" if side == "red" else "180")
            self.hand.choose(self.label("studio.every_base"), troop)
        self.press("studio.save")

    def map(self):
        self.press("shell.circle")
        self.hand.choose(self.label("studio.draws"), self.say("kind.forest"))
        self.hand.drag((12, 9.5), (15.4, 9.5))
        self.press("shell.river")
        self.hand.drag((4, 0.5), (3.5, 6), (4.5, 12), (4, 17))
        self.hand.key("Escape")
        self.picture("map")
        self.press("shell.fairness", "shell.ruling")

    def doubt(self):
        self.hand.click(self.hand.centre(self.own["bows"]), count=2)
        assert self.hand.statuses() == {self.own["monks"]: "priority", self.own["horse"]: "outside_corridor"}
        self.hand.key("Escape")
        self.hand.field(self.label("cases.note")).fill(self.own["doubt"])
        self.picture("ruling", self.page.locator(".ss-side"), height=400)
        self.press("cases.keep", "shell.cases", "shell.rules")
        self.page.get_by_role("button", name=self.label("questions.title")).click()
        self.page.get_by_label(self.say("questions.reason")).first.fill(self.own["reason"])
        self.picture("question")
        self.press("questions.agree", "folder.back_to_table", "studio.save", "folder.back", "folder.keep_version")
        self.open_the_scenario()

    def special_rule(self):
        self.press("shell.rules", "special_form.section")
        self.hand.choose(self.label("special_form.start"), self.label("special_start.long_bowshot"))
        self.press("special_form.add")
        self.label("special_form.compare", seen=True)
        self.picture("special")

    def changes(self):
        self.press("impact.show")
        self.hand.sees(self.own["title"])
        self.picture("changes")
        self.press("folder.back_to_table", "shell.cases", "cases.accept", "studio.save", "folder.back")
        self.page.locator(".ss-scenario:has(.ss-error) .ss-opening").click()  # the rulebook's example has changed too
        self.press("cases.accept", "studio.save", "folder.back")
        self.press_one(self.label("folder.since", name="0.1"))
        self.hand.sees(self.say("special_start.long_bowshot"))
        self.download("folder.download_changes")
        self.press("folder.back")
        self.open_the_scenario()

    def diagram(self):
        self.press("shell.ruling", "diagrams.menu", "diagrams.new")
        self.type("diagram_key.width", "8")
        self.type("diagram_key.title", self.own["figure"])
        for code in ("diagrams.add_measure", "diagrams.add_callouts", "diagrams.parts"):
            self.label(code, seen=True)
        self.picture("diagram")
        self.download("diagrams.download", format="PDF")
        self.press("folder.back_to_table")

    def example_of_play(self):
        hand, own = self.hand, self.own
        self.press("shell.play")
        self.type("studio_rule.hits_per_base", "2")
        hand.click(hand.centre(own["bows"]), hand.centre(own["monks"]))
        self.label("playing.do_shoot", seen=True)
        hand.root.locator("input[name=first]:visible").fill("6 6 5 1")
        self.press("playing.use_faces")
        hand.field(self.label("playing.note")).fill(own["note"])
        hand.root.locator(".ss-spread").last.evaluate("row => row.scrollIntoView()")
        self.picture("play")
        hand.drag(hand.centre(own["horse"]), (18, 9.5))
        self.press("playing.end_turn")
        hand.drag(hand.centre(own["horse"]), (18, 6))
        self.label("playing.order", seen=True)
        self.download("playing.download")
        self.label("playing.diagram", seen=True)
        self.press("playing.fight", "folder.back_to_table", "shell.history", "studio.save")

    def book(self):
        self.press("folder.back")
        self.download("book.download")
        self.label("folder.browse", seen=True)
        self.press("shell.help")
        self.page.locator(".ss-handbook h1").wait_for()

    def open_the_scenario(self):
        self.press_one(self.own["title"])

    def say(self, code, **facts):
        with overriding(self.lang):
            return say(code, **facts)

    def label(self, code, seen=False, **facts):
        words = self.say(code, **facts)
        self.used.add(re.sub(r" \(.*\)$", "", words))
        if seen:
            self.hand.sees(words)
        return words

    def press(self, *codes):
        for code in codes:
            self.press_one(self.label(code))

    def press_one(self, words):
        self.hand.press(words)
        assert not (wrong := self.page.locator(".ss-toast.ss-wrong:visible").all_inner_texts()), wrong

    def type(self, code, text):
        self.hand.type(self.label(code), text)

    def download(self, code, **facts):
        with self.page.expect_download() as download:
            self.press_one(self.label(code, **facts))
        self.downloads[code] = Path(download.value.path()).read_bytes()

    def picture(self, name, part=None, height=None):
        if self.pictures:
            self.page.locator(".ss-sheet > header > .ss-note, .ss-toast").evaluate_all(
                "all => all.map(each => { each.hidden = true; })"
            )
            box = part.bounding_box() if part else {"x": 0, "y": 0, **WINDOW}
            self.page.screenshot(
                path=self.pictures / f"{name}.{self.lang}.png", clip=box | ({"height": height} if height else {})
            )


def named_in(guide):
    """The labels that a guide sets in bold."""
    return {each.replace("\n", " ") for each in re.findall(r"\*\*(.+?)\*\*", guide, re.S)}
