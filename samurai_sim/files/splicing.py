"""Edits to a text, gathered against its first state and made all at once."""

from collections.abc import Callable

Span = tuple[int, int]
_Edit = tuple[int, int, bool, str]


class Splices:
    def __init__(self, text: str) -> None:
        self.text = text
        self._edits: list[_Edit] = []

    def replace(self, span: Span, text: str) -> None:
        self._edits.append((*span, False, text))

    def insert(self, position: int, text: str, *, last: bool = False) -> None:
        """Insertions at one position keep their order, but a new block comes `last`, after any new keys."""
        self._edits.append((position, position, last, text))

    def result(self) -> str:
        return self._applied((0, len(self.text)), self._edits)

    def lifted(self, span: Span, edit: Callable[[], None]) -> str:
        """The text of a span as `edit` leaves it, to be put elsewhere. What it does outside the span stands."""
        earlier, self._edits = self._edits, []
        edit()
        inside: list[_Edit] = []
        for each in self._edits:
            (inside if span[0] <= each[0] and each[1] <= span[1] else earlier).append(each)
        self._edits = earlier
        return self._applied(span, inside)

    def _applied(self, span: Span, edits: list[_Edit]) -> str:
        pieces, position = [], span[0]
        for start, end, _, text in sorted(edits, key=lambda edit: edit[:3]):
            pieces += [self.text[position:start], text]
            position = max(position, end)
        return "".join(pieces) + self.text[position : span[1]]
