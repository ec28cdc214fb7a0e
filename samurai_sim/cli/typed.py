"""Arguments as people type them, put into the shape that the parser expects."""

import re
from collections.abc import Sequence

from samurai_sim.model.lengths import unit_of

_SEVERAL = {"--to": 2, "--frame": 4, "--measure": 2}
_TAKE_LENGTHS = ("--to", "--frame", "--width", "--spacing", "--set", "--variant")


def tidied(arguments: Sequence[str]) -> list[str]:
    words: list[str] = []
    for word in arguments:
        flag, equals, value = word.partition("=")
        words += [flag, value] if equals and flag in (*_SEVERAL, *_TAKE_LENGTHS) else [word]
    return _with_lists_split(_with_units_joined(words))


def _with_units_joined(words: list[str]) -> list[str]:
    """Take `--width 8 cm` as `--width "8 cm"`."""
    joined: list[str] = []
    flag, values = "", 0
    for word in words:
        is_unit = unit_of(word) or word.upper() == "UD"
        if is_unit and flag in _TAKE_LENGTHS and 0 < values <= _SEVERAL.get(flag, 1) and joined[-1][-1:].isdigit():
            joined[-1] += f" {word}"
            continue
        flag, values = (word, 0) if word.startswith("--") else (flag, values + 1)
        joined.append(word)
    return joined


def _with_lists_split(words: list[str]) -> list[str]:
    """Take `--to 4,9` as `--to 4 9`. With another value after it, as in `--to 4,5 9`, it is left whole."""
    split: list[str] = []
    for flag, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        parts = word.split(";" if ";" in word else ",")
        another = re.match(r"[^-]|-[\d.]" if flag == "--measure" else r"-?[\d.]", after)
        split += parts if len(parts) == _SEVERAL.get(flag) and not another else [word]
    return split
