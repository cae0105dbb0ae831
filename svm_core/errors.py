"""Errors whose messages are fit to show to a student."""


class InputError(ValueError):
    """The data or the settings cannot be used. The message names the cause."""


class NotSeparableError(InputError):
    """A hard margin was asked for, and no boundary of this kernel separates the classes."""


class NuError(InputError):
    """A ν is infeasible, or gives no margin. `cause` is the message without its advice.

    `works` is the lowest and the highest ν that were found to work. The lowest is 0 if any small one does.
    It is None if no ν works, or if that is not known.
    """

    def __init__(self, cause: str, advice: str = "", works: tuple[float, float] | None = None) -> None:
        super().__init__(f"{cause} {advice}" if advice else cause)
        self.cause, self.works = cause, works
