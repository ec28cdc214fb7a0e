"""The guide, as the studio shows it. Its Markdown has only headings, paragraphs, numbered lists, pictures and bold."""

import re
from base64 import b64encode
from functools import cache

from samurai_sim.drawing.markup import Child, Tag, tag
from samurai_sim.files.examples import carried

FOLDER = carried("docs/guide")


@cache
def guide(lang: str) -> Tag:
    blocks = (FOLDER / f"guide.{lang}.md").read_text("utf-8").strip().split("\n\n")
    return tag("article", "", *map(_block, blocks))


def _block(text: str) -> Tag:
    if heading := re.fullmatch(r"(#+) (.*)", text):
        return tag(f"h{len(heading[1])}", "", heading[2])
    if picture := re.fullmatch(r"!\[(.*)\]\((.*)\)", text):
        address = "data:image/png;base64," + b64encode((FOLDER / picture[2]).read_bytes()).decode()
        return tag("img", "", src=address, alt=picture[1], tabindex="0")
    if text.startswith("1. "):
        return tag("ol", "", *(tag("li", "", *_words(item)) for item in re.split(r"(?m)^\d+\. ", text)[1:]))
    return tag("p", "", *_words(text))


def _words(text: str) -> list[Child]:
    return [tag("strong", "", part) if place % 2 else part for place, part in enumerate(text.split("**"))]
