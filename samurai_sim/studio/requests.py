"""A page's request: which action it asks for, and what comes of that.

A request is `{"do": ACTION, ...}` with that action's arguments, and the keys of `ENVELOPE`. A reply holds the `parts`
of the page that differ from what that view has, as markup, and a little `state`. frontend/src/link.js has its type.
"""

import logging
from collections.abc import Callable, Container, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from inspect import isfunction, signature
from typing import Any

from samurai_sim.words.errors import Fault, SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason, say, templates

Reply = dict[str, Any]
Outcome = Reason | dict[str, Any] | None
"""Something to tell the user, or more keys for the reply."""

ENVELOPE = ("do", "view", "id", "seen", "frame", "scale", "held", "tab")
LOOKS = ("open", "poll")
"""The requests that only ask what there is to see."""
MOST_VIEWS = 16

_MOST_FAULTS = 4

_log = logging.getLogger(__name__)


def offline_words(lang: str) -> dict[str, str]:
    """What the page says by itself: its tools, its hints, and that Python is not answering."""
    return {key.removeprefix("shell."): text for key, text in templates(lang).items() if key.startswith("shell.")}


def actions_of(actions: object) -> list[str]:
    """A page can ask for their public methods, and for nothing else."""
    return [name for name, each in vars(type(actions)).items() if isfunction(each) and name[0] != "_"]


def action(actions: object, request: Mapping[str, Any]) -> Callable[[], Outcome]:
    do, arguments = str(request.get("do")), {key: value for key, value in request.items() if key not in ENVELOPE}
    with suppress(TypeError):
        if do in actions_of(actions):
            signature(getattr(actions, do)).bind(**arguments)
            return partial(getattr(actions, do), **arguments)
    raise ScenarioError(Reason("studio.bad_request"))


def attempt(step: Callable[[], Outcome], names: Container[object] = ()) -> Reply:
    """What a step adds to a reply. What goes wrong is its `error`, which may speak of the user's own `names`."""
    try:
        outcome = step()
        return {"message": str(Fault(outcome))} if isinstance(outcome, Reason) else outcome or {}
    except SamuraiError as error:
        return {"error": "\n".join(str(_in_a_form(fault, names)) for fault in error.faults[:_MOST_FAULTS])}
    except Exception as error:  # a fault of ours must not cost the user their work
        _log.debug("The studio could not answer", exc_info=True)
        return {"error": say("studio.fault", what=repr(error))}


def _in_a_form(fault: Fault, names: Container[object]) -> Fault:
    """A file's keys mean nothing to someone who has only seen the form."""
    return fault if fault.file else replace(fault, path=tuple(key for key in fault.path if key in names))
