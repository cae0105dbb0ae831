"""Marks one typed reply. Feedback names a slip, and never the answer."""

import math
import re
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple
from unicodedata import normalize

import numpy as np

from svm_core import InputError
from svm_playground.formulas import read_number, read_numbers
from svm_playground.questions.multipliers import can_be_support, can_have_value, on_margin
from svm_playground.questions.question import Question
from svm_playground.questions.tolerance import allowance, is_near
from svm_playground.wording import class_labels, quoted


class Verdict(NamedTuple):
    """The `words` of an unreadable reply may repeat it, so they are not to be typeset."""

    state: Literal["blank", "unreadable", "wrong", "right"]
    words: str = ""


_RIGHT = Verdict("right", "Right.")
_UNITS = "That is for the points as the table gives them. The model sees them standardised."
_ROUNDED = "Close, but not close enough. Keep more digits, or type a fraction."


def mark(question: Question, part: str, reply: str) -> Verdict:
    if not reply.strip():
        return Verdict("blank")
    try:
        with np.errstate(all="ignore"):
            return _MARKERS[part](question, reply)
    except InputError as error:
        return Verdict("unreadable", str(error))


def _wrong(slips: Iterable[tuple[object, str]], otherwise: str) -> Verdict:
    return Verdict("wrong", next((words for applies, words in slips if applies), otherwise))


def _value(reply: str) -> str:
    """Students write “b = 1” or “≈ 0.71” as often as the bare number."""
    return re.split("[=≈~]", reply)[-1].strip()


def _vector(reply: str) -> tuple[float, ...]:
    """Also in angle brackets, transposed, or after a factor, as in 2/5 (3, 1)."""
    bare = re.sub(r"(?<=[)\]])\s*(?:\^?T|ᵀ|′|')$", "", _value(reply))
    if scaled := re.fullmatch(r"([^,;]+?)[\s*·×]*[(\[]([^()]*[,;][^()]*)[)\]]", bare):
        factor = -1 if scaled[1] in "-−" else read_number(scaled[1])
        return tuple(factor * part for part in read_numbers(scaled[2]))
    return read_numbers(re.sub(r"^[<⟨](.*)[>⟩]$", r"\1", bare))


def _in_own_units(question: Question) -> tuple[np.ndarray, float]:
    """w and b for the points as the table gives them. NaN unless that is another pair of numbers."""
    fit, w = question.fit, np.array(question.w if question.fit.w is not None else [])
    if not (fit.model.standardise and len(w)):
        return np.full(len(w) or 1, np.nan), math.nan
    centres, units = np.reshape(fit.model.scaling, (2, 2))[:, : len(w)]
    return w / units, fit.b - float(w / units @ centres)


def _is_close(typed: float, true: float) -> bool:
    return abs(typed - true) < 0.08 * abs(true)


def _w(question: Question, reply: str) -> Verdict:
    w, typed = np.array(question.w), np.array(_vector(reply))
    if len(typed) != len(w):
        example = ", ".join(["1/2", *map(str, range(-3, -2 - len(w), -1))])
        raise InputError(f"Type one number for each feature, such as ({example}).")
    size = float(np.abs(w).max())

    def matches(other: np.ndarray) -> bool:
        return all(is_near(one, true, scale=size or 1) for one, true in zip(typed, other, strict=True))

    if matches(w):
        return _RIGHT
    unit = typed / np.abs(typed).max()
    cosine = unit @ w / math.hypot(*unit) / math.hypot(*w)
    scale = "Scale $w$ so that $y·f(x) = 1$ at the points on the margin."
    slips = (
        (np.allclose(typed, _in_own_units(question)[0], rtol=0.02, atol=0), _UNITS),
        (matches(-w), "Check the sign: $w$ points towards class +1."),
        (cosine > 0.999 and math.hypot(*(typed - w)) < 0.08 * math.hypot(*w), _ROUNDED),
        (cosine > 0.9999, f"The direction is right, but the scale is not. {scale}"),
        (cosine < -0.9999, f"Check the sign and the scale: $w$ points towards class +1. {scale}"),
        (matches(w[::-1]), "Check the order of the numbers: $w₁$ comes first."),
        (abs(cosine) < 0.01, "This runs along the boundary. $w$ is at a right angle to it."),
        (matches(np.copysign(w, typed)), "Check the sign of each number."),
    )
    return _wrong(slips, "Not yet. Write $w·x + b = y$ for each point on the margin, and solve.")


def _b(question: Question, reply: str) -> Verdict:
    typed, (low, high) = read_number(_value(reply)), question.fit.solution.b_interval
    if is_near(typed, low, high):
        return _RIGHT if high - low < 1e-9 else Verdict("right", "Right. Other values are optimal too.")
    scale = "Check the scale: $b$ goes with the $w$ that gives $y·f(x) = 1$ on the margin."
    factors = (2, 1 / 2, 1 / (question.fit.w_norm or 1))
    slips = (
        (math.isclose(typed, _in_own_units(question)[1], rel_tol=0.02), _UNITS),
        (
            high - low > 1e-9,
            "No support vector is free, so a whole range of $b$ is optimal. This is outside it.",
        ),
        (is_near(-typed, low, high), "Check the sign: here $f(x) = w·x + b$, with a plus."),
        (_is_close(typed, low) or _is_close(typed, high), _ROUNDED),
        (any(is_near(typed, low * factor, high * factor) for factor in factors), scale),
        (
            any(is_near(typed, low + shift, high + shift) for shift in (-1, 1)),
            "On the margin $f(x)$ is +1 or −1. It is 0 only on the boundary.",
        ),
    )
    return _wrong(slips, "Not yet. A point on the margin has $f(x) = y$. Solve that for $b$.")


def _margin(question: Question, reply: str) -> Verdict:
    typed, norm = read_number(_value(reply)), question.fit.w_norm

    def matches(value: float) -> bool:
        return is_near(typed, value, scale=0)

    if matches(2 / norm):
        return _RIGHT
    slips = (
        (typed <= 0, "A width is more than 0."),
        (math.isclose(typed * math.hypot(*_in_own_units(question)[0]), 2, rel_tol=0.02), _UNITS),
        (matches(1 / norm), "That is $1/‖w‖$, from the boundary to one side. The whole width is $2/‖w‖$."),
        (matches(norm), "That is $‖w‖$. The width is $2/‖w‖$."),
        (matches(2 / norm**2), "That is $2/‖w‖²$. Take the square root to get $‖w‖$."),
        (_is_close(typed, 2 / norm), _ROUNDED),
        (matches(4 / norm), "Check the scale: this is twice the width."),
    )
    return _wrong(slips, "Not yet. Find $‖w‖$ first. The width is $2/‖w‖$.")


def _alpha(question: Question, reply: str) -> Verdict:
    fit, index = question.fit, question.index
    is_cost = _value(reply).upper() == "C" and not fit.model.hard
    typed = fit.model.C if is_cost else read_number(_value(reply))
    alpha, bound = fit.solution.alpha, fit.solution.bounds[index]

    def matches(factor: float) -> bool:
        value, room = factor * typed, abs(factor) * allowance(typed, alpha.max())
        return can_have_value(fit, index, value - room, value + room)

    if matches(1):
        return _RIGHT
    slips = (
        (typed < 0, "Check the sign: $α$ is never negative. The class's sign is in $y$."),
        (typed > bound, "$α$ is never more than the point's $C$."),
        (_is_close(typed, alpha[index]), _ROUNDED),
        (matches(2) or matches(1 / 2), "Check the scale: look for a lost factor of 2."),
    )
    where = "First decide if the point is outside the margin, on it or inside it."
    return _wrong(slips, f"Not yet. {where} Then use $w = Σᵢαᵢyᵢxᵢ$ and $Σᵢαᵢyᵢ = 0$.")


def _counted_through(ends: re.Match[str]) -> str:
    first, last = sorted(map(int, ends.groups()))
    return " ".join(map(str, range(first, last + 1)))


def _support(question: Question, reply: str) -> Verdict:
    fit, listed = (
        question.fit,
        re.sub(r"(?i)points?|and|[,;{}#]|[xp]_?|\.$", " ", normalize("NFKC", _value(reply))),
    )
    listed = re.sub(r"\b(\d{1,3}) ?(?:[-–]|to|\.\.) ?(\d{1,3})\b", _counted_through, listed)
    if not re.fullmatch(r"[(\[]?[0-9\s]*[0-9]\s*[)\]]?", listed.strip()):
        raise InputError("Type the numbers of the points, such as 1, 4, 5.")
    numbers, training = set(map(int, re.findall("[0-9]+", listed))), fit.points.training_numbers.tolist()
    if unknown := numbers.difference(training):
        raise InputError(f"There is no training point {quoted(min(unknown))}.")
    chosen = np.isin(training, list(numbers))
    if can_be_support(fit, chosen):
        return _RIGHT if fit.alpha_is_unique else Verdict("right", "Right, for one of the optimal $α$.")
    edge, margins = on_margin(fit), fit.solution.margins
    slips = (
        (len(set(fit.points.training_signs[chosen])) < 2, "Each class has at least one support vector."),
        ((chosen & ~edge & (margins > 1)).any(), "At least one of these lies outside the margin."),
        (
            (~chosen & ~edge & (margins < 1)).any(),
            "A point inside the margin, or on the wrong side, is a support vector too.",
        ),
        (
            chosen[fit.solution.alpha > 0].all(),
            "A point can lie on the margin and still have $α = 0$. Then it is not a support vector.",
        ),
    )
    return _wrong(slips, "These alone do not hold the margin. At least one point is missing.")


def _prediction(question: Question, reply: str) -> Verdict:
    """A class, by its name or its sign, or the value of f."""
    names, typed = question.fit.points.class_names, _value(reply).casefold()
    low, high = question.f_range
    # "+1" and "−1" are signs, even where a class is named "1".
    signs = {
        name.casefold(): sign for name, sign in zip((*names, *class_labels(names)), (-1, 1) * 2, strict=True)
    }
    signs = {"negative": -1, "positive": 1} | signs | {"-1": -1, "−1": -1, "-": -1, "−": -1, "+1": 1, "+": 1}
    try:
        value = signs.get(typed) or signs.get(typed.removeprefix("class ")) or read_number(typed)
    except InputError:
        raise InputError(f"Type a class, {' or '.join(class_labels(names))}, or the value of f.") from None
    is_class_right = high > -1e-9 if value > 0 else low < 1e-9
    if is_near(value, low, high) or (abs(value) == 1 and is_class_right):
        return _RIGHT
    slips = (
        (abs(value) == 1, "Not this class. The sign of $f(x)$ at that place decides."),
        (is_near(-value, low, high), "Check the sign: $f(x)$ is positive on the side of class +1."),
        (value and is_class_right, "The sign is right, but this is not the value of $f(x)$."),
    )
    return _wrong(slips, "Not yet. Put the place into $f(x)$.")


_MARKERS: dict[str, Callable[[Question, str], Verdict]] = {
    "support": _support,
    "w": _w,
    "b": _b,
    "margin": _margin,
    "alpha": _alpha,
    "prediction": _prediction,
}
