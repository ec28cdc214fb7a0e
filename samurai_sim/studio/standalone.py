"""A page that is one file: it has the studio's styles in it, and fetches nothing. And what such a file is called."""

import base64
import hashlib
import re

from samurai_sim.drawing.markup import Tag, html, tag
from samurai_sim.files.examples import shown
from samurai_sim.model.scenario import Scenario
from samurai_sim.studio.controls import static
from samurai_sim.words.reasons import language, printable, say

_LONGEST_STEM = 60


def document(title: str, body: Tag, script: str = "", data: str = "") -> str:
    """Its policy lets its own script and style run, and no others. The script finds the JSON `data` in the page."""
    style = static("studio.css")
    policy = f"default-src 'none'; script-src {_hashed(script)}; style-src {_hashed(style)}; img-src data:"
    scripts = f'<script type="application/json" id="ss-data">{data}</script>\n<script>{script}</script>\n'
    return f"""<!doctype html>
<html lang="{language()}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
{html([tag("title", "", title)])}
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body class="ss-page">
{html([body])}
{scripts if script else ""}</body>
</html>
"""


def _hashed(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def stem_of(scenario: Scenario) -> str:
    """What a download of it is called: after its file or, if nobody has named that, its title."""
    path = scenario.source.path if scenario.source else None
    if path and not (scenario.title and re.fullmatch(r"scenario[-_ ]?\d*", path.stem)):
        return path.stem
    title = " ".join(re.sub(r'[/\\:*?"<>|.]', " ", printable(shown(scenario, scenario.title))).split())
    return title[:_LONGEST_STEM].strip() or say("studio.untitled")
