"""What surrounds every page."""

import re
import runpy
from contextvars import ContextVar
from typing import Any, NoReturn

import streamlit as st

from sscigene.dashboard_files import ASSETS, DASHBOARD
from sscigene.errors import SscigeneError

_inside_app = ContextVar("inside_app", default=False)


def plain(text: object) -> str:
    """Text that Markdown shows as it is."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", str(text))


def stop_with(message: str, page: str = "", next_step: str = "") -> NoReturn:
    """End a page that has nothing to show, with a link to where the user can put that right."""
    st.info(message)
    if page:
        st.page_link(f"pages/{page}.py", label=next_step, icon=":material/arrow_forward:")
    st.stop()


def show_page(pages: dict[str, list[Any]]) -> None:
    st.set_page_config(page_icon=ASSETS / "icon.svg", layout="wide", initial_sidebar_state=250)
    st.logo(ASSETS / "logo.svg", icon_image=ASSETS / "icon.svg", size="large")
    page = st.navigation(pages, expanded=True)
    entered = _inside_app.set(True)
    try:
        page.run()
    except (SscigeneError, OSError) as error:
        st.error(plain(error))
    finally:
        _inside_app.reset(entered)


def enter_through_app() -> None:
    """Every page calls this first.

    If a server's first visit is to a bookmark, Streamlit runs that file of `pages/` by itself,
    without `app.py` and so without the navigation.
    """
    if not _inside_app.get():
        runpy.run_path(str(DASHBOARD / "app.py"))
        st.stop()
