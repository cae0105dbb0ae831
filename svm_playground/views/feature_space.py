"""Input space beside the space of typed features, where the boundary is straight."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from svm_core.linalg import Array
from svm_playground.blocks import charts, entry, row, table, text
from svm_playground.blocks.kinds import Block
from svm_playground.formulas.writing import written
from svm_playground.readout.equations import answers
from svm_playground.readout.places import crossings
from svm_playground.scene.fits import Fit, Fitted
from svm_playground.scene.hidden import hidden
from svm_playground.scene.kernels import Features
from svm_playground.scene.scales import shown_window, to_model_space
from svm_playground.scene.state import Scene
from svm_playground.views import lift
from svm_playground.views.advice import advise, notice, offer
from svm_playground.views.content import Content, before_edits, selected
from svm_playground.views.examples import example
from svm_playground.views.view import View, of_anything
from svm_playground.wording import short

# More numbers than this would hide the points, unless their layer asks for them.
_FEW_POINTS = 20
_LISTED_POINTS = 10
_CURVE_SAMPLES = 241
_SHAPES = {1: "one place on this line", 2: "a straight line", 3: "a flat plane"}
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class _Space:
    """The training points at φ(x), where f = w·φ(x) + b."""

    scene: Scene
    fit: Fitted
    kernel: Features

    def at(self, X: Array) -> Array:
        features = self.kernel.features_or_nan(to_model_space(X, self.fit.model.scaling))
        return np.where(np.isfinite(features), features, np.nan)

    def along_the_line(self, xs: Array) -> Array:
        return self.at(np.column_stack([xs, np.zeros(len(xs))]))

    @property
    def places(self) -> Array:
        return self.at(self.fit.points.training_X)

    @property
    def w(self) -> Array:
        return self.kernel.w(self.fit.decision.centres, self.fit.decision.weights)

    @property
    def titles(self) -> list[str]:
        titles = [
            f"{_name(index)} = {written(formula)}" for index, formula in enumerate(self.kernel.formulas)
        ]
        titles = [title.replace("x₁", "x") for title in titles] if self.fit.points.has_one_feature else titles
        return [title if len(title) <= 30 else _name(index) for index, title in enumerate(titles)]

    @property
    def box(self) -> Array:
        """The ends of each axis. They take in the unedited points, so that they hold still during a drag."""
        places = np.vstack([self.places, self.at(before_edits(self.scene).training_X)])
        ends = zip(np.nanmin(places, axis=0), np.nanmax(places, axis=0), strict=True)
        return np.array([charts.padded(low, high, 0.08 if len(places) > 40 else 0.25) for low, high in ends])

    def curve(self, box: Array) -> Array:
        """Where φ takes the number line. It breaks far outside the box, so that a pole draws no line."""
        window = shown_window(self.scene)
        curve = self.along_the_line(np.linspace(window.left, window.right, _CURVE_SAMPLES))
        is_far = (np.abs(curve - box.mean(axis=1)) > 2 * np.ptp(box, axis=1)).any(axis=1)
        return np.where(is_far[:, None], np.nan, curve)

    def numbers(self) -> list[tuple[list[float], str]]:
        """φ can take several points to one place, and their numbers then share a label."""
        numbers = self.fit.points.training_numbers.tolist()
        if len(numbers) > _FEW_POINTS and "numbers" not in self.scene.view.layers:
            return []
        here = defaultdict(list)
        for place, number in zip(self.places.tolist(), numbers, strict=True):
            here[tuple(float(f"{part:.9g}") for part in place)].append(str(number))
        return [(list(place), ", ".join(names[:4]) + "…" * (len(names) > 4)) for place, names in here.items()]


def _name(index: int) -> str:
    return "φ" + str(index + 1).translate(_LOWERED)


def _content(scene: Scene, fit: Fit) -> Content:
    kernel = scene.model.k
    assert isinstance(kernel, Features)
    field = [] if "phi" in hidden(scene) else [row(entry("phi", scene.model.phi), key="formula")]
    if not isinstance(fit, Fitted):
        return Content([*field, *notice(*advise(scene, fit, ["kernel"]))])
    space, count = _Space(scene, fit, kernel), len(kernel.formulas)
    picture = _table(space) if count > 3 else _in_space(space) if count == 3 else _flat(space)
    buttons = [
        example("Number line", "data=number-line&test=0&view=space&kernel=features&phi=x, x^2&C=100"),
        example("XOR", "data=xor&view=space&kernel=features&phi=x1, x2, x1 x2&C=10"),
    ]
    if space.numbers() and "layers" not in hidden(scene) and "numbers" not in scene.view.layers:
        buttons += offer(scene, "Number the board's points", "layers", [*scene.view.layers, "numbers"])
    numbers = text("\u2003".join(answers(fit)), "lead")
    return Content(
        [
            *field,
            picture,
            numbers,
            text(_sentence(space), "note"),
            row(*buttons),
            *notice(*advise(scene, fit)),
        ]
    )


def _sentence(space: _Space) -> str:
    fit, count = space.fit, len(space.kernel.formulas)
    sentences = ["The formula sees standardised values."] * fit.model.standardise
    if fit.is_constant:
        sentences.append(
            "Here $w = 0$: with these features, nothing does better than one answer for all points."
        )
    elif count > 3:
        sentences.append(f"With {count} features there is no picture, but the boundary is still flat there.")
    else:
        sentences.append(f"Here the boundary $w·φ(x) + b = 0$ is {_SHAPES[count]}.")
        if fit.points.has_one_feature and count > 1:
            sentences.append(
                "The number line becomes the curve. The class changes where the boundary cuts it."
            )
        sentences.append(
            "Choose a point to find it in both pictures." + " Drag to turn this one." * (count == 3)
        )
    return " ".join(sentences)


def _table(space: _Space) -> Block:
    """The first points, and the selected one."""
    points, places = space.fit.points, space.places
    chosen = selected(space.scene, points)
    listed = sorted({*range(min(len(places), _LISTED_POINTS)), chosen or 0})
    rows = [[str(points.training_numbers[index]), *map(short, places[index])] for index in listed]
    header = ["Point", *(f"${title}$" for title in space.titles)]
    return table("φ(x) at some of the points", header, rows, None if chosen is None else listed.index(chosen))


def _crossed(space: _Space) -> Array:
    return space.along_the_line(np.array(crossings(space.fit)))


def _in_space(space: _Space) -> Block:
    fit, box = space.fit, space.box
    traces = lift.points_and_plane(space.scene, fit.points, fit.solution, space.places, space.w, fit.b, box)
    if fit.points.has_one_feature:
        traces.append(charts.line_3d(space.curve(box), charts.TEAL, width=3))
    layout = charts.space(space.titles, box, lift.EYE)
    layout["scene"]["annotations"] += [
        charts.label(x, y, words, charts.INK, z=z, yshift=13) for (x, y, z), words in space.numbers()[:60]
    ]
    return charts.figure("The points in three features, with the separating plane.", traces, layout)


def _xy(places: Array) -> tuple[Array, Array]:
    return places[:, 0], places[:, 1]


def _flat(space: _Space) -> Block:
    """One feature is drawn as two, of which the second is 0."""
    fit, points, box = space.fit, space.fit.points, space.box
    is_line = len(box) == 1

    def widened(values: Array) -> Array:
        return np.column_stack([values, np.zeros(len(values))]) if is_line else values

    w, places, sizes = widened(space.w[None])[0], widened(space.places), np.ptp(box, axis=1)
    is_to_scale = not (is_line or points.has_one_feature) and sizes.max() < 4 * sizes.min()
    frame = np.vstack([box, [-1, 1]]) if is_line else box
    # Equal scales widen one axis, so the regions reach well past the frame.
    wide = frame.mean(axis=1)[:, None] + np.outer(np.ptp(frame, axis=1), [-10, 10])
    traces = _regions(w, fit.b, wide)
    if is_line:
        traces.append(charts.line(wide[0], [0, 0], charts.MUTED, width=1))
    elif points.has_one_feature:
        traces += [
            charts.line(*_xy(space.curve(box)), charts.TEAL),
            charts.dot(*_xy(_crossed(space)), charts.INK, symbol="x-thin-open", size=9),
        ]
    traces.append(charts.dot(*_xy(places[fit.solution.alpha > 0]), charts.INK, symbol="circle-open", size=18))
    traces += charts.class_points(
        *_xy(places),
        points.training_signs,
        points.training_numbers,
        selected(space.scene, points),
    )
    if numbers := space.numbers():
        labelled = widened(np.array([place for place, _ in numbers]))
        # A clear mark as large as a ring keeps the number outside it.
        words = {"mode": "markers+text", "text": [words for _, words in numbers], "textposition": "top right"}
        traces.append(
            charts.dot(*_xy(labelled), "rgba(0,0,0,0)", size=14) | words | {"textfont": {"color": charts.INK}}
        )
    up = charts.axis(space.titles[-1], range=frame[1].tolist(), visible=not is_line)
    layout = {
        "xaxis": charts.axis(space.titles[0], range=frame[0].tolist()),
        "yaxis": up | ({"scaleanchor": "x"} if is_to_scale else {}),
        "margin": {"t": 6},
    }
    return charts.figure("The points in feature space, with the boundary and its margins.", traces, layout)


def _regions(w: Array, b: float, box: Array) -> list[charts.Trace]:
    """Each class's side of the boundary, then the margins and the boundary."""
    corners = np.column_stack([box[0, [0, 1, 1, 0]], box[1, [0, 0, 1, 1]]])
    traces = []
    for sign, colour in charts.CLASS_COLOURS.items():
        side = _clipped(corners, sign * (corners @ w + b))[0]
        traces.append(charts.line(*_xy(side), colour, width=0, fill="toself", fillcolor=colour, opacity=0.13))
    for height in (-1, 1, 0):
        cut = _clipped(corners, corners @ w + b - height)[1]
        look: dict[str, Any] = {"width": 1.3, "dash": "dash"} if height else {"width": 2.4}
        traces.append(charts.line(*_xy(cut), charts.INK, **look))
    return traces


def _clipped(corners: Array, f: Array) -> tuple[Array, Array]:
    """The part of a polygon where a linear f is positive, and the ends of the cut."""
    kept, cut = [], []
    for a, b in zip(range(len(f)), np.roll(range(len(f)), -1), strict=True):
        kept += [corners[a]] * bool(f[a] > 0)
        if (f[a] > 0) != (f[b] > 0):
            cut.append(corners[a] + (corners[b] - corners[a]) * f[a] / (f[a] - f[b]))
            kept.append(cut[-1])
    return np.reshape(kept, (-1, 2)), np.reshape(cut, (-1, 2))


VIEW = View(of_anything(_content), cap=300, fixes={"kernel": "features"}, idle=lambda _: ["phi"])
