"""Measuring a PDF as an editor would: its width, its smallest text, and text that collides or is cut off."""

from io import BytesIO

import numpy as np
import pdfplumber
import shapely

POINTS_PER_CM = 72 / 2.54


def pages_of(content):
    with pdfplumber.open(BytesIO(content)) as document:
        for page in document.pages:
            yield page
            page.close()


def faults_of(page, bases=()):
    """What is wrong with a page's text. `bases` are shapes, in points from its bottom left corner."""
    letters = [letter for letter in page.chars if letter["text"].strip()]
    corners = np.array([[letter[key] for key in ("x0", "y0", "x1", "y1")] for letter in letters]).reshape(-1, 4)
    # A little is shaved off each letter's box, as kerning lets neighbours share some.
    shaved = (corners[:, 2:] - corners[:, :2]) * 0.1
    boxes = shapely.box(*(corners[:, :2] + shaved).T, *(corners[:, 2:] - shaved).T)
    tree = shapely.STRtree(boxes)
    first, second = tree.query(boxes)
    found = {
        "too small": [n for n, letter in enumerate(letters) if size_of(letter) < 6.995],
        "overlaps": first[second > first + 1],
        "cut off": np.flatnonzero(~shapely.box(0, 0, page.width, page.height).contains(boxes)),
        "covers a base": tree.query(np.array(bases, object), "intersects")[1],
    }
    return [
        f"{fault}: {''.join(letter['text'] for letter in letters[max(0, min(where) - 8) : min(where) + 12])}"
        for fault, where in found.items()
        if len(where)
    ]


def size_of(letter):
    return letter["height" if abs(letter["matrix"][0]) > abs(letter["matrix"][1]) else "width"]


def bases_on(ax, scenario):
    """The formations that a map shows, in points."""
    view = shapely.box(*ax.viewLim.extents)
    seen = [scenario.footprint(formation.name).intersection(view) for formation in scenario.formations]
    return shapely.transform(seen, lambda points: ax.transData.transform(points) * 72 / ax.figure.dpi)
