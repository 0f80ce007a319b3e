"""What surrounds every page."""

import re
import runpy
import threading
from typing import Any

import streamlit as st

from sscigene.dashboard_files import ASSETS, DASHBOARD
from sscigene.errors import SscigeneError

_navigation_is_set = threading.Event()


def plain(text: object) -> str:
    """Text that Markdown shows as it is."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", str(text))


def show_page(pages: list[Any]) -> None:
    st.set_page_config(page_icon=ASSETS / "icon.svg", layout="wide", initial_sidebar_state=270)
    st.logo(ASSETS / "logo.svg", icon_image=ASSETS / "icon.svg", size="large")
    page = st.navigation(pages)
    _navigation_is_set.set()
    try:
        page.run()
    except (SscigeneError, OSError) as error:
        st.error(plain(error))


def enter_through_app() -> None:
    """Every page calls this first.

    If a server's first visit is to a bookmark, Streamlit runs that file of `pages/` by itself,
    without `app.py` and so without the navigation.
    """
    if not _navigation_is_set.is_set():
        runpy.run_path(str(DASHBOARD / "app.py"))
        st.stop()
