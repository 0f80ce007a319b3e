"""Errors whose message is written for the user and shown without a traceback."""


class SscigeneError(Exception):
    """Something that the user can put right."""


class DataError(SscigeneError):
    """A data set is unknown, unreadable or unfit for the task."""


class DownloadError(SscigeneError):
    """A public file could not be fetched intact."""


class SettingsError(SscigeneError):
    """A setting is unknown, out of range or too much for this machine."""


class RunError(SscigeneError):
    """A run cannot be found, read or written."""
