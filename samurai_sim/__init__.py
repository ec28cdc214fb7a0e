"""An exact simulator of shooting, sight and movement for a samurai miniatures game.

The names in `__all__` are the public ones. The subpackages are not public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from samurai_sim.files.editions import changes
from samurai_sim.files.examples import example, examples
from samurai_sim.files.loading import load, loads
from samurai_sim.lab.changes import Changes
from samurai_sim.lab.checking import Failure, check
from samurai_sim.lab.comparing import Comparison, compare
from samurai_sim.lab.dead_ground import DeadGround, dead_ground
from samurai_sim.lab.fairness import Fairness, fairness
from samurai_sim.lab.firing_map import FiringMap, firing_map
from samurai_sim.lab.hunting import Hunt, hunt
from samurai_sim.lab.studies import Study, study
from samurai_sim.lab.sweeps import Flip, Sweep, sweep
from samurai_sim.lab.tables import random_tables
from samurai_sim.lab.threat_map import ThreatMap, threat_map
from samurai_sim.model.formation import Formation
from samurai_sim.model.problems import Problem
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain, Zone
from samurai_sim.rulings.charging import charge
from samurai_sim.rulings.dice import Odds, Roll, odds, roll
from samurai_sim.rulings.duelling import Duel, duel
from samurai_sim.rulings.melee import Melee, melee
from samurai_sim.rulings.movement import Move, Reach, contact, move, reach
from samurai_sim.rulings.playing import Event, Game, play
from samurai_sim.rulings.shooting import Shot, Target, shoot
from samurai_sim.rulings.sight import Sight, sight
from samurai_sim.rulings.stages.case import Case
from samurai_sim.words.errors import HuntError, RuleError, SamuraiError, ScenarioError, set_language

if TYPE_CHECKING:
    from samurai_sim.board.board import Board
    from samurai_sim.studio.widget import Studio

__all__ = [
    "Board", "Case", "Changes", "Comparison", "DeadGround", "Duel", "Event", "Failure", "Fairness", "FiringMap", "Flip",
    "Formation", "Game", "Hunt", "HuntError", "Melee", "Move", "Odds", "Problem", "Reach", "Roll", "RuleError", "Rules",
    "SamuraiError", "Scenario", "ScenarioError", "Shot", "Sight", "Studio", "Study", "Sweep", "Target", "Terrain",
    "ThreatMap", "Zone",
    "changes", "charge", "check", "compare", "contact", "dead_ground", "duel", "example", "examples", "fairness",
    "firing_map", "hunt", "load", "loads", "melee", "move", "odds", "play", "random_tables", "reach", "roll",
    "set_language", "shoot", "sight", "study", "sweep", "threat_map",
]  # fmt: skip


if not TYPE_CHECKING:  # or a type checker would accept any name at all
    # These load far more than a ruling needs.
    _LOADED_LATE = {"Board": "board.board", "Studio": "studio.widget"}

    def __getattr__(name: str) -> object:
        if name in _LOADED_LATE:
            return getattr(import_module(f"{__name__}.{_LOADED_LATE[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
