"""Rank candidate cancer genes from a gene network and omics data."""

import lazy_loader

__version__ = "0.1.0"

# Each name of `__init__.pyi` is imported on first use, so that `sscigene --help` answers at once.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
