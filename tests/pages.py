"""A page of the studio with no browser."""

import json
import time
from itertools import count


class Page:
    """Keeps the parts as a browser would, by patching them with each reply."""

    def __init__(self, session, name="page"):
        self.session, self.name, self.parts, self.ids, self.seen, self.held = session, name, {}, count(1), 0, False
        self.send("open")

    def send(self, do, **arguments):
        self.held = {"press": True, "release": False, "cancel": False}.get(do, self.held)
        about = {"view": self.name, "id": next(self.ids), "seen": self.seen, "held": self.held}
        request = {"do": do, "frame": [-2, -2, 26, 18], "scale": 35} | about | arguments
        self.reply = json.loads(json.dumps(self.session.handle(request), allow_nan=False))
        self.seen = request["id"]
        self.parts |= {name: patched(self.parts.get(name), part) for name, part in self.reply["parts"].items()}
        assert "fault of its own" not in self.reply.get("error", "")
        return self.reply

    def settle(self):
        while self.send("poll")["state"]["working"]:
            time.sleep(0.02)

    def drag(self, start, end):
        for do, arguments in (("press", {"at": start}), ("drag", {"at": end}), ("release", {})):
            self.send(do, **arguments)

    def text(self, part):
        return " ".join(each for each in walk(self.parts[part]) if isinstance(each, str))

    def tags(self, attribute, part=None):
        found = (each for name in ([part] if part else self.parts) for each in walk(self.parts[name]))
        return [each for each in found if isinstance(each, list) and attribute in each[1]]

    def press(self, label, part=None, nth=0):
        """Send what a button with that label does."""
        buttons = [each for each in self.tags("data-send", part) if each[0] == "button" and label in walk(each)]
        return self.send(**json.loads(buttons[nth][1]["data-send"]))

    def statuses(self):
        return {each[1]["data-name"]: each[1]["data-status"] for each in self.tags("data-status")}


def patched(old, new):
    if not isinstance(new, list):
        return old if new is None else new
    before = old[2:] if isinstance(old, list) and old[0] == new[0] else []
    return [*new[:2], *(patched(before[n] if n < len(before) else None, child) for n, child in enumerate(new[2:]))]


def walk(markup):
    yield markup
    for child in markup[2:] if isinstance(markup, list) else ():
        yield from walk(child)
