"""Widgets drawn from the fields of a settings class."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

import streamlit as st
from pydantic import BaseModel


def settings_form(
    preset: BaseModel, *, key: str, only: Iterable[str] | None = None, columns: int = 4
) -> dict[str, Any]:
    """One widget a field, starting at the value in `preset`; returns what the user set."""
    fields = preset.model_json_schema()["properties"]
    places = cycle(st.columns(columns))
    chosen = {}
    for name in fields if only is None else only:
        with next(places):
            chosen[name] = _widget(fields[name], getattr(preset, name), f"{key}-{name}")
    return chosen


def _label(title: str) -> str:
    """Pydantic writes "Learning Rate"; a title that was given by hand stays as it is."""
    return title.capitalize() if title.istitle() else title


def _widget(field: dict[str, Any], value: Any, key: str) -> Any:
    field = field | field.get("anyOf", [{}])[0]  # an optional field's own type comes first
    common = {"label": _label(field["title"]), "help": field.get("description"), "key": key}
    if "enum" in field:
        return st.selectbox(options=field["enum"], index=field["enum"].index(value), **common)
    if field["type"] == "boolean":
        return st.toggle(value=value, **common)
    if field["type"] == "string":
        return st.text_input(value=value, **common)
    number: Any = int if field["type"] == "integer" else float
    limits = {
        f"{end}_value": number(field[f"{end}imum"])
        for end in ("min", "max")
        if f"{end}imum" in field
    }
    return st.number_input(
        value=value,
        format="%d" if number is int else "%g",
        step=1 if number is int else (value or 0.01) / 10,
        placeholder="automatic",
        **limits,
        **common,
    )
