"""Arithmetic on colours, each written as #rrggbb."""

from colorsys import hls_to_rgb, rgb_to_hls

INK, GREY, PAPER, WHITE = "#1d1d1f", "#66666b", "#fcfaf4", "#ffffff"
GOLD, ALARM, PATH = "#ffc61a", "#b8006b", "#14508c"
OFF_TABLE = "#e9e9ea"

_WARM = ("#fff4b8", "#fed977", "#fea838", "#ec7014", "#c24a04")
_COOL = ("#f3e4f8", "#dab7ec", "#bb8adb", "#955cc0", "#68309a")


def luminance(colour: str) -> float:
    """From 0 for black to 1 for white, as WCAG defines it."""
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(first: str, second: str) -> float:
    dark, light = sorted(map(luminance, (first, second)))
    return (light + 0.05) / (dark + 0.05)


def ink_on(colour: str) -> str:
    """Dark or white, whichever reads better on that colour."""
    return max(INK, WHITE, key=lambda ink: contrast(ink, colour))


def mixed(first: str, second: str, share: float) -> str:
    """The first colour, with that share of the second."""
    return _written(*(a + share * (b - a) for a, b in zip(_channels(first), _channels(second), strict=True)))


def edge_of(fill: str) -> str:
    """A darker shade of a light colour, or a lighter one of a dark, for its outline and its pattern."""
    hue, lightness, saturation = rgb_to_hls(*_channels(fill))
    return _written(
        *hls_to_rgb(
            hue, lightness * 0.64 if ink_on(fill) == INK else 0.35 + 0.65 * lightness, min(0.35, 0.6 * saturation)
        )
    )


def pastel(hue: float, lightness: float) -> str:
    return _written(*hls_to_rgb(hue % 1, lightness, 0.4))


def warm(level: float) -> str:
    """A shade from pale yellow at 0 to burnt orange at 1. It darkens steadily, so it reads in greyscale."""
    return _along(_WARM, level)


def cool(level: float) -> str:
    """The same from pale to deep violet, for a second map."""
    return _along(_COOL, level)


def _along(ramp: tuple[str, ...], level: float) -> str:
    place = min(max(level, 0.0), 1.0) * (len(ramp) - 1)
    index = min(int(place), len(ramp) - 2)
    return mixed(ramp[index], ramp[index + 1], place - index)


def _channels(colour: str) -> list[float]:
    return [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]


def _written(*channels: float) -> str:
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)
