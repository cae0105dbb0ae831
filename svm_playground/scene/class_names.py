"""Which class a typed name stands for. A name that is new takes a class that has no points yet."""

from collections.abc import Collection, Iterable
from string import ascii_uppercase

from svm_core import InputError
from svm_core.class_codes import members_of, signs_of
from svm_core.io.cells import folded, is_number, to_number
from svm_core.io.vocabulary import SIDES
from svm_core.io.wording import quoted_list
from svm_playground.scene.task_settings import MAX_CLASSES
from svm_playground.wording import class_labels, quoted

UNNAMED = ("−1", "+1")
_LONGEST_NAME = 40
_SEVERAL = "For more, choose the task Several classes."
_SIGNS = {"+": 1, "+1": 1, "1": 1, "-": -1, "-1": -1}
_LEANINGS = SIDES | dict.fromkeys(("0", "negative", "neg", "no", "false"), -1)
# The class that is drawn in each colour. Orange is the nearest to red.
_COLOURS = {"orange": 0, "red": 0, "blue": 1, "green": 2}


def _key(label: str) -> str:
    """Spellings of one class share this: "Red" and "red", or "1" and "1.0"."""
    plain = folded(label).replace("−", "-")
    return f"{to_number(plain):g}" if is_number(plain) and plain != "+1" else plain


def sides_of(
    labels: Iterable[str], names: tuple[str, ...], taken: Collection[int]
) -> tuple[dict[str, int], tuple[str, ...]]:
    """Each label's sign, and the classes' names afterwards. A side that is `taken` keeps its name."""
    keys = {label: _key(label) for label in dict.fromkeys(labels)}
    spelled = {key: label for label, key in reversed(keys.items())}
    known = _SIGNS | {_key(name): sign for name, sign in zip(names, (-1, 1), strict=True)}
    if names[0] == UNNAMED[0] and -1 in taken:
        known.setdefault("0", -1)
    new = [key for key in spelled if key not in known]
    # Classes 0 and 1, or 1 and 2, are in order, as in a file.
    if not taken and "1" in spelled and len(spelled) == 2 and new:
        new = list(spelled)
    signs = {key: known[key] for key in spelled if key not in new}
    free = [sign for sign in (-1, 1) if sign not in (*taken, *signs.values())]
    if len(new) > len(free):
        if not taken:
            some = ", ".join(map(quoted, list(reversed(spelled.values()))[:4]))
            raise InputError(
                f"An SVM takes two classes, and these points have {len(spelled):,}: {some}. {_SEVERAL}"
            )
        negative, positive = class_labels(names)
        raise InputError(f"{quoted(spelled[new[0]])} would be a third class. Use {negative} or {positive}.")
    new.sort(key=lambda key: (_LEANINGS.get(key, 0), _order(key)))
    if len(new) == 1 and len(free) == 2:
        free = [_LEANINGS.get(new[0], 1)]
    named = list(names)
    for key, sign in zip(new, free, strict=False):
        signs[key], named[sign > 0] = sign, _as_name(spelled[key])
    return {label: signs[key] for label, key in keys.items()}, (named[0], named[1])


def classes_of(
    labels: Iterable[str], names: tuple[str, ...], taken: Collection[int] | None
) -> tuple[dict[str, int], tuple[str, ...]]:
    """As `sides_of`, for several classes, which grow in number. If `taken` is None, no name can be new."""
    keys = {label: _key(label) for label in dict.fromkeys(labels)}
    spelled = {key: label for label, key in reversed(keys.items())}
    # A name that is spelled exactly wins, since a file may keep "AA" and "aa" apart.
    exact = {name: k for k, name in enumerate(names)}
    members = {_key(name): k for name, k in exact.items()}
    new = sorted((key for key in spelled if key not in members), key=_order)
    if new and taken is None:
        raise InputError(f"There is no class {quoted(spelled[new[0]])}. Use one of {quoted_list(names)}.")
    in_use = {*members_of([*(taken or ())]).tolist(), *(members[key] for key in spelled if key in members)}
    free = [k for k in range(MAX_CLASSES) if k not in in_use]
    if len(new) > len(free):
        raise InputError(
            f"{quoted(spelled[new[len(free)]])} is one class too many: the limit is {MAX_CLASSES}."
        )
    for key, member in _COLOURS.items():
        if key in new and member in free:
            members[key] = member
            free.remove(member)
    members |= dict(zip([key for key in new if key not in members], free, strict=False))
    named = dict(enumerate(names)) | {members[key]: _as_name(spelled[key]) for key in new}
    signs = {label: int(signs_of(exact.get(label, members[key]))) for label, key in keys.items()}
    return signs, tuple(named.get(k, ascii_uppercase[k]) for k in range(max(named) + 1))


def _order(key: str) -> tuple[float, str]:
    return to_number(key) if is_number(key) else 0, key


def _as_name(label: str) -> str:
    if len(label) > _LONGEST_NAME:
        raise InputError(f"{quoted(label)} is too long for a class: the limit is {_LONGEST_NAME}.")
    return label


def swapped(names: tuple[str, ...]) -> tuple[str, str]:
    """A name goes with its points, unless it is only their sign."""
    negative, positive = (
        other if other not in UNNAMED else own for other, own in zip(names[::-1], UNNAMED, strict=True)
    )
    return negative, positive
