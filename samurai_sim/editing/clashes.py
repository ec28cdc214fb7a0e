"""Merging into a table that loads, and the keys about which the user has yet to choose."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import reduce

from samurai_sim.editing.history import Clash
from samurai_sim.files import merging, saving
from samurai_sim.files.versions import COMMENTS, SECTIONS, WORDS, Address, Version, differences, value_at
from samurai_sim.model.scenario import Scenario
from samurai_sim.words.errors import SamuraiError

Load = Callable[[Version], Scenario]

_UD: Address = ("rules", "ud")
_MOST_TRIED = 100


class Clashes:
    """A clash stands until it is answered, or the table has the other side's value."""

    def __init__(self) -> None:
        self.open: list[Clash] = []
        self._given_way: list[Clash] = []
        """Those that the last steps answered with the other side's value. Undo opens them again."""
        self._before: dict[Address, Version] = {}
        """For each entry in dispute, what the file held before the dispute."""

    def standing(self, table: Version, file: Version | None) -> list[tuple[Clash, Version]]:
        """Each with the other side's version."""
        sides = ((clash, clash.other or file) for clash in self.open)
        return [(clash, other) for clash, other in sides if other and _differ(clash.address, table, other)]

    def add(self, clashes: Iterable[Clash], base: Version | None = None) -> None:
        """Each takes the place of any about the same key, or a part of it."""
        for new in clashes:
            if base and len(new.address) == 2 and new.address[0] in WORDS:
                self._before[new.address] = base
            self.open = [*(old for old in self.open if old.address[: len(new.address)] != new.address), new]

    def add_disputed(self, disputed: Iterable[tuple[Address, Version]], file: Version) -> None:
        """Those for which the file still has the other side's value."""
        self.add(Clash(address) for address, theirs in disputed if not _differ(address, theirs, file))

    def before_cuts(self, base: Version, theirs: Version) -> Version:
        """The base, with each entry in dispute that was cut from the file and is back, as it was before the cut."""
        for address, before in list(self._before.items()):
            if value_at(base.tree, address) is None and value_at(theirs.tree, address) is not None:
                base = merging.with_value(base, address, before)
                self.open = [clash for clash in self.open if clash.address != address]
                del self._before[address]
        return base

    def answered(self, clash: Clash, given_way: bool) -> None:
        self.open.remove(clash)
        self._given_way += [clash] * given_way

    def stepped(self, kind: str) -> None:
        if kind == "undo" and self._given_way:
            self.add([self._given_way.pop()])
        elif kind not in ("answered", "undo"):
            self._given_way.clear()


def reconciled(base: Version | None, mine: Version, theirs: Version, load: Load) -> tuple[Version, list[Address]]:
    """As `merging.merge`, but the result loads. It raises if that is the fault of either side alone."""
    if base and not base.section:
        base, mine, theirs = _to_one_scale(base, mine, theirs, load)
    merged, clashes = merging.merge(base, mine, theirs)
    if _loads(merged, load):
        return merged, clashes
    load(theirs)
    load(mine)
    # Each side is sound, and the two together are not. A change of theirs that does not fit is a clash too.
    changed = (address for address, *_ in differences(mine.tree, merged.tree) if address[-1] != COMMENTS)
    unfit = list(dict.fromkeys(address[:3] if address[0] in SECTIONS else address for address in changed))
    if len(unfit) > _MOST_TRIED:
        return mine, [()]

    def without(addresses: list[Address]) -> Version:
        return reduce(lambda version, address: merging.with_value(version, address, mine), addresses, merged)

    trial = without(unfit)
    for address in unfit * 2:  # twice, as one change may need a later one
        if address in unfit and _loads(fuller := merging.with_value(trial, address, merged), load):
            trial = fuller
            unfit.remove(address)
    return without(unfit), [*clashes, *unfit]


def _to_one_scale(base: Version, mine: Version, theirs: Version, load: Load) -> list[Version]:
    """A new UD in a studio moves nothing, and so rewrites every real length. Do the same to the other two texts."""
    versions = [base, mine, theirs]
    uds = [value_at(version.tree, _UD) for version in versions]
    if uds.count(uds[0]) == 2:
        changed = 1 if uds[1] != uds[0] else 2
        with suppress(SamuraiError):
            scaled = [each if n == changed else _rescaled(each, uds[changed], load) for n, each in enumerate(versions)]
            left, before = (len(list(differences(each[0].tree, each[changed].tree))) for each in (scaled, versions))
            return scaled if left < before else versions  # typed in the file, a new UD leaves the real lengths alone
    return versions


def _rescaled(version: Version, ud: str | None, load: Load) -> Version:
    return version.followed_by(saving.revision(load(version).with_rules(ud=ud), version.folder))


def _loads(version: Version, load: Load) -> bool:
    with suppress(SamuraiError):
        return load(version) is not None
    return False


def _differ(address: Address, *versions: Version) -> bool:
    mine, theirs = (version.tree for version in versions)
    if address and address[0] in WORDS:
        present = [address[1] in tree[address[0]] for tree in (mine, theirs)]
        if len(address) == 2 or not all(present):
            return len(address) == 2 and present[0] != present[1]
    return bool(value_at(mine, address) != value_at(theirs, address))
