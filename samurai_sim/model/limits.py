"""Limits far above real use. They make the refusal of a slip of the keyboard quick and clear."""

from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

MOST = {
    "file_bytes": 2_000_000,
    "statements": 100_000,
    "nesting": 16,
    "formations": 2_000,
    "pieces": 1_000,
    "zones": 1_000,
    "figures": 500,
    "annotations": 100,
    "outline_points": 10_000,
    "strip_points": 500,
    "table_points": 100_000,
    "table_strip_points": 2_000,
    "strip_crossings": 100,
    "ranks": 50,
    "rank_bases": 100,
    "dice": 500,
    "map_cells": 2_000_000,
    "sweep_samples": 100_000,
    "steps": 500,
    "expects": 2_000,
    "rule_entries": 500,
    "name_length": 200,
    "notes_length": 20_000,
    "combinations": 10_000,
    "study_tables": 500_000,
    "facings": 360,
    "panels": 60,
    "duel_hits": 300,
    "duel_rounds": 1_000,
}
LARGEST = 10_000.0
"""The largest coordinate or length, in UD. Floating point is still a million times finer than the tolerance there."""
SMALLEST = 0.001
"""The smallest size of a base, a piece or a table, in UD."""
FAULTS = 200
"""Reading stops after this many faults."""
BREACHES = 5
"""It stops sooner at limits, as each may have been slow to find."""
OVERLAPS = 1_000
"""`problems` lists at most this many overlaps, and as many straddles."""


def hold(limit: str, count: int) -> None:
    if count > MOST[limit]:
        raise ScenarioError(Reason("error.limit", what=limit, count=count, most=MOST[limit]))
