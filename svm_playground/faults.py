"""Keeping an error from taking the page with it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from svm_core import InputError

Made = TypeVar("Made")
APOLOGY = "Sorry, something went wrong in the playground. Your scene is kept: try Undo, or another setting."


@contextmanager
def contained(tell: Callable[[str], object]) -> Iterator[None]:
    """Bad input is explained. Any other error goes to the log, and the visitor sees none of its text."""
    try:
        yield
    except InputError as error:
        tell(str(error))
    except ConnectionError:
        tell("A part of the playground could not be fetched. Check the connection, and try again.")
    except Exception:
        logging.getLogger("svm_playground").exception("Unexpected error")
        tell(APOLOGY)


def or_else(make: Callable[[], Made], stand_in: Callable[[str], Made]) -> Made:
    """What `make` gives, or else something that says why it failed."""
    reasons: list[str] = []
    with contained(reasons.append):
        return make()
    return stand_in(reasons[0])
