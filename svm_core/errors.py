"""Errors whose messages are fit to show to a student."""


class InputError(ValueError):
    """The data or the settings cannot be used. The message names the cause."""


class NotSeparableError(InputError):
    """A hard margin was asked for, and no boundary of this kernel separates the classes."""
