"""Failures that a user can act on. Any other exception is a bug."""


class PanfireError(Exception):
    """Its text is one clear line, fit to show as it is."""


class BadInput(PanfireError, ValueError):
    """Something typed, pasted or opened cannot be used."""


class NotAllowed(PanfireError):
    """The rules forbid this move."""


class StorageError(PanfireError):
    """Trouble with the file or the disk. Nothing was changed."""
