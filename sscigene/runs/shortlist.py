"""The genes that the user has starred. One list serves all runs."""

from collections.abc import Iterable

from filelock import FileLock

from sscigene.storage import home, replace_text


def shortlist() -> list[str]:
    """The starred genes, oldest first."""
    path = home() / "shortlist.txt"
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else []


def star(genes: str | Iterable[str], *, on: bool = True) -> None:
    """Add genes to the shortlist, by their current symbols, or take them off it."""
    changed = dict.fromkeys([genes] if isinstance(genes, str) else genes)
    with FileLock(home() / "shortlist.lock"):
        old = dict.fromkeys(shortlist())
        new = old | changed if on else [gene for gene in old if gene not in changed]
        replace_text(home() / "shortlist.txt", "".join(f"{gene}\n" for gene in new))
