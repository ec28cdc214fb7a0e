"""Exact odds, against icepool's quickest method. Run it as a script."""

from itertools import product

import icepool
from bench import compare, side_by_side

import samurai_sim as ss
from samurai_sim.rulings.dice import mixed_odds

CASES = list(product(range(1, 13), enumerate(("none", "light", "heavy"))))


def die(worth, bonus=0):
    """One die, whose fumble face is minus the cover's worth."""
    return icepool.Die([-worth, *(int(face + bonus >= 4) for face in range(2, 7))])


def theirs(_):
    return [(dice @ die(worth)).clip(0, None).probabilities() for dice, (worth, _) in CASES]


def ours(_):
    return [ss.odds(dice, cover=cover).chances for dice, (_, cover) in CASES]


def theirs_mixed(_):
    return [(dice @ die(worth) + dice @ die(worth, 1)).clip(0, None).probabilities() for dice, (worth, _) in CASES]


def ours_mixed(_):
    rules = ss.Rules()
    return [mixed_odds((0, 1) * dice, cover, rules).chances for dice, (_, cover) in CASES]


def main():
    for title, *methods in (("1 to 12 dice", theirs, ours), ("2 to 24 dice, half at +1", theirs_mixed, ours_mixed)):
        assert list(map(tuple, methods[0](None))) == methods[1](None)
        first, second = side_by_side(*methods)
        compare(f"Odds, {title}, three covers", ("icepool", first), ("ours", second), at_least=1)


if __name__ == "__main__":
    main()
