"""Colours from Okabe and Ito's colour-blind-safe set, legible on light and dark."""

from itertools import cycle

BLUE, VERMILION, GREEN, GREY = "#1A82C0", "#D55E00", "#009E73", "#8A94A0"
GROUP_COLOURS = {"known": VERMILION, "predicted": BLUE, "other": GREY}
CHANGE_COLOURS = {"strengthened": BLUE, "weakened": VERMILION, "added": GREEN, "unchanged": GREY}
FAINT = "rgba(138, 148, 160, 0.15)"  # neutral on either background
DIVERGING = [VERMILION, FAINT, BLUE]

_HUES = [BLUE, VERMILION, GREEN, "#E69F00", "#CC79A7", "#56B4E9"]
_DASHES = ["solid", "dash", "dashdot"]


def line_styles(models: list[str]) -> dict[str, dict[str, str]]:
    """A colour and a dash for each model. The baseline is always grey and dotted."""
    styles = cycle({"color": hue, "dash": dash} for dash in _DASHES for hue in _HUES)
    return {
        model: {"color": GREY, "dash": "dot"} if model == "degree" else next(styles)
        for model in models
    }
