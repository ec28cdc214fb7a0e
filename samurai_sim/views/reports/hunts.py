"""What a hunt and a check say of themselves."""

from samurai_sim.lab.checking import Failure
from samurai_sim.lab.hunting import Hunt
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.phrases import english, fields
from samurai_sim.views.reports.registry import Record, present, record
from samurai_sim.words.reasons import say, sentence


def _hunt_report(hunt: Hunt) -> Report:
    finds = [
        say("hunt.find", number=n, formations=len(s.formations), pieces=len(s.terrain), names=tuple(t.name for t in s))
        for n, s in enumerate(hunt.found, start=1)
    ]
    title = say("hunt.title", found=len(hunt.found), tried=hunt.tried, seed=hunt.seed)
    return Report(title, finds or [say("hunt.nothing")], [say("hunt.interrupted")] * hunt.interrupted)


def _hunt_record(hunt: Hunt) -> Record:
    return fields(hunt, "tried seed interrupted") | {"found": list(map(record, hunt.found))}


def _failure_report(failure: Failure) -> Report:
    return Report(sentence(failure.message))


def _failure_record(failure: Failure) -> Record:
    return {"severity": "error", "code": "expectation", "number": failure.number, "message": english(failure.why)}


present(Hunt, report=_hunt_report, record=_hunt_record, picture=None)
present(Failure, report=_failure_report, record=_failure_record, picture=None)
