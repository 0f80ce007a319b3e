"""Where `app.py`, `pages/` and `assets/` are: inside an installed package, beside a checkout's."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
DASHBOARD = _PACKAGE / "dashboard" if (_PACKAGE / "dashboard").is_dir() else _PACKAGE.parent
ASSETS = DASHBOARD / "assets"
