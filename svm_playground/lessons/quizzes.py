"""Questions made from a seed, and marked by the certified solution.

A candidate is thrown away unless its answer is unique and can be told by eye.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

import numpy as np
from numpy.random import RandomState

from svm_playground.scene.fits import Fitted, Kind
from svm_playground.scene.fitting import fit_once
from svm_playground.scene.scales import home_disc
from svm_playground.scene.state import Scene
from svm_playground.typesetting.notation import USUAL, Notation
from svm_playground.wording import level, short

# A marked point is this share of the data's radius from its neighbours, and from any line that it is not on.
CLEARANCE = 0.06
# Not A, B and C: one of those is taken.
POINT_NAMES = "PQR"
_NO_COINCIDENCE = "None is on its margin by chance."


@dataclass(frozen=True)
class Part:
    """`explanations` has one for each choice."""

    label: str
    choices: tuple[str, ...]
    right: int
    explanations: tuple[str, ...]


@dataclass(frozen=True)
class Question:
    """It shows either `marked` training points on the scene's board, or two `rivals` side by side."""

    scene: Scene
    prompt: str
    parts: tuple[Part, ...]
    marked: tuple[int, ...] = ()
    rivals: tuple[Fitted, ...] = ()


def _scene(rng: RandomState, data: str, n: int, **settings: object) -> Scene:
    layers = ("regions", "boundary", "margins")
    return Scene().with_settings(
        data=data, n=n, seed=int(rng.randint(10**6)), test=0.0, layers=layers, **settings
    )


def _clear_fit(scene: Scene) -> Fitted | None:
    fit = fit_once(scene)
    if isinstance(fit, Fitted) and fit.solution.certificate.optimal and fit.alpha_is_unique:
        return fit if Kind.FREE in fit.kinds and not fit.is_constant else None
    return None


def _which(
    rng: RandomState, scene: Scene, rivals: list[Fitted], asked: str, reasons: tuple[str, str]
) -> Question:
    """`rivals` and `reasons` are for the smaller value, then the larger."""
    order = rng.permutation(2).tolist()
    explanations = tuple(f"{name} has {reasons[place]}" for name, place in zip("AB", order, strict=True))
    part = Part("", ("A", "B"), order.index(1), explanations)
    return Question(
        scene,
        f"Two fits of the same points. Which has the {asked}?",
        (part,),
        rivals=tuple(rivals[i] for i in order),
    )


def _larger_C(rng: RandomState, _: Notation) -> Question | None:
    scene = _scene(rng, "blobs", 40)
    low, high = (
        _clear_fit(scene.with_model(C=float(rng.choice(Cs)))) for Cs in ([0.03, 0.05, 0.1], [3, 10, 100])
    )
    if not (low and high) or not 1.7 < high.solution.w_norm / low.solution.w_norm < 12:
        return None
    wide, narrow = (
        f"$C = {short(fit.model.C)}$, and a margin {short(2 / fit.solution.w_norm)} wide"
        for fit in (low, high)
    )
    reasons = (
        f"{wide}. A wide margin means that slack is cheap: the smaller $C$.",
        f"{narrow}. When slack costs much, the margin is narrow.",
    )
    return _which(rng, scene, [low, high], "larger $C$", reasons)


def _larger_gamma(rng: RandomState, notation: Notation) -> Question | None:
    scene = _scene(rng, str(rng.choice(["moons", "circles", "xor"])), 60, kernel="rbf", C=3.0, noise=1.3)
    low, high = (
        _clear_fit(scene.with_model(gamma=float(rng.choice(gammas)))) for gammas in ([0.5, 1], [15, 30])
    )
    if not (low and high):
        return None
    far, near = (f"${notation.width_equation(fit.model)}$." for fit in (low, high))
    reasons = (
        f"{far} Its curves are long and smooth, because each point reaches far.",
        f"{near} Each point reaches only its neighbours, so the margins stay close to the points.",
    )
    # The smaller σ is the larger γ, so the right answer is the same in both notations.
    return _which(rng, scene, [low, high], "smaller $σ$" if notation.prefers_sigma else "larger $γ$", reasons)


def _marked(
    rng: RandomState, scene: Scene, fit: Fitted, cases: np.ndarray, wanted: Sequence[int]
) -> list[int] | None:
    """A distinct, clearly placed point for each wanted case."""
    solution, X, clearance = fit.solution, fit.points.X, CLEARANCE * home_disc(scene)[1]
    from_lines = np.minimum(np.abs(solution.margins - 1), np.abs(solution.margins)) / solution.w_norm
    firmly_free = (solution.alpha > 0.05 * solution.alpha.max()) & (solution.alpha < 0.95 * solution.bounds)
    apart = np.sort(np.linalg.norm(X[:, None] - X, axis=2), axis=1)[:, 1] > 1.5 * clearance
    usable = (
        apart
        & np.where(fit.kinds == Kind.FREE, firmly_free, from_lines > clearance)
        & (1 / solution.w_norm > 1.5 * clearance)
    )
    chosen = []
    for case in wanted:
        if not len(options := np.flatnonzero(usable & (cases == case))):
            return None
        chosen.append(int(rng.choice(options)))
        usable[chosen[-1]] = False
    return chosen


def _place(fit: Fitted, index: int) -> str:
    margin = float(fit.solution.margins[index])
    where = (
        "on its margin"
        if fit.kinds[index] == Kind.FREE
        else "beyond its margin"
        if margin > 1
        else "short of its margin"
    )
    return f"{where} ($y·f = {level(margin, 2)}$)"


def _about_points(
    scene: Scene,
    fit: Fitted,
    prompt: str,
    marked: list[int],
    cases: np.ndarray,
    choices: dict[str, str],
    fact: Callable[[int], str],
) -> Question:
    """`choices` maps each choice to where a point must lie for it to be right."""
    parts = tuple(
        Part(
            name,
            tuple(choices),
            int(cases[index]),
            tuple(
                f"{name} lies {_place(fit, index)}, so {fact(index)}."
                if place == cases[index]
                else f"That is for a point {needs}. {name} lies {_place(fit, index)}, so {fact(index)}."
                for place, needs in enumerate(choices.values())
            ),
        )
        for name, index in zip(POINT_NAMES, marked, strict=False)
    )
    return Question(scene, prompt, parts, tuple(marked))


def _hard_alpha(rng: RandomState, _: Notation) -> Question | None:
    scene = _scene(rng, "blobs", 14, hard=True, noise=0.7)
    if not (fit := _clear_fit(scene)) or not (
        marked := _marked(rng, scene, fit, fit.kinds, rng.randint(2, size=2).tolist())
    ):
        return None
    choices = {"$α = 0$": "that does not touch the margin", "$α > 0$": "exactly on its margin"}
    prompt = f"A hard margin. Is each marked point's $α$ zero or positive? {_NO_COINCIDENCE}"
    return _about_points(
        scene, fit, prompt, marked, fit.kinds, choices, lambda i: f"$α = {short(fit.alpha[i])}$"
    )


def _soft_alpha(rng: RandomState, _: Notation) -> Question | None:
    scene = _scene(rng, "blobs", 18, noise=1.2, C=float(rng.choice([0.5, 1, 2])))
    wanted = rng.permutation([0, 1, 2, rng.randint(3)])[:3].tolist()
    if not (fit := _clear_fit(scene)) or not (marked := _marked(rng, scene, fit, fit.kinds, wanted)):
        return None
    choices = {
        "$α = 0, β = C$": "beyond its margin",
        "both in between": "exactly on its margin",
        "$α = C, β = 0$": "short of its margin",
    }
    C = scene.model.C
    prompt = (
        f"A soft margin with $C = {short(C)}$. What are $α$ and $β$ for each marked point? {_NO_COINCIDENCE}"
    )
    return _about_points(
        scene,
        fit,
        prompt,
        marked,
        fit.kinds,
        choices,
        lambda i: f"$α = {short(fit.alpha[i])}$ and $β = C − α = {short(C - fit.alpha[i])}$",
    )


def _slack(rng: RandomState, _: Notation) -> Question | None:
    scene = _scene(rng, "blobs", 20, noise=1.4, C=0.3)
    if not (fit := _clear_fit(scene)):
        return None
    cases = (fit.slack > 0).astype(int) + (fit.slack > 1)
    if not (
        marked := _marked(rng, scene, fit, cases, rng.permutation([0, 1, 2, rng.randint(3)])[:3].tolist())
    ):
        return None
    choices = {
        "$ξ = 0$": "on or beyond its margin",
        "$0 < ξ < 1$": "between its margin and the boundary",
        "$ξ > 1$": "on the wrong side of the boundary",
    }
    prompt = "How much slack does each marked point have?"
    return _about_points(
        scene, fit, prompt, marked, cases, choices, lambda i: f"$ξ = {short(fit.slack[i], 2)}$"
    )


QUIZZES: dict[str, Callable[[RandomState, Notation], Question | None]] = {
    "larger-C": _larger_C,
    "larger-gamma": _larger_gamma,
    "hard-alpha": _hard_alpha,
    "soft-alpha": _soft_alpha,
    "slack": _slack,
}


@lru_cache(maxsize=128)
def question(kind: str, seed: int, notation: Notation = USUAL) -> Question:
    """The notation changes only its words."""
    return next(filter(None, (QUIZZES[kind](RandomState([seed, attempt]), notation) for attempt in count())))
