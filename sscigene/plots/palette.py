"""Colours from Okabe and Ito's colour-blind-safe set, legible on light and dark."""

BLUE, VERMILION, GREY = "#1A82C0", "#D55E00", "#8A94A0"
GROUP_COLOURS = {"known": VERMILION, "predicted": BLUE, "other": GREY}
