"""Beat the solver: a line moved by hand, scored by the primal's objective."""

import math
from dataclasses import dataclass

import numpy as np

from svm_core import InputError
from svm_core.decision import Decision
from svm_core.linalg import Array
from svm_playground.blocks import button, charts, entry, fold, points_table, row, setting, slider, terms, text
from svm_playground.blocks.kinds import Block
from svm_playground.readout import slack_cost
from svm_playground.scene.action_types import Action
from svm_playground.scene.fits import Classifier, Fitted
from svm_playground.scene.hand_line import HandLine, hand_line, handles, line_settings, line_text
from svm_playground.scene.scales import home_disc
from svm_playground.scene.state import Scene
from svm_playground.typesetting.glossary import untaught
from svm_playground.views.content import Content, Mark, selected
from svm_playground.views.losses import loss_chart
from svm_playground.views.separation import separation
from svm_playground.wording import level, short

_HANDLE_NAMES = {"shift": "move", "turn": "turn", "widen": "widen"}


@dataclass(frozen=True)
class Score:
    margins: Array
    norm: float
    loss: float

    @property
    def regulariser(self) -> float:
        return self.norm * self.norm / 2

    @property
    def total(self) -> float:
        return self.regulariser + self.loss


def your_line(scene: Scene, fit: Fitted) -> Classifier:
    line = hand_line(scene)
    return fit.instead(Decision.plane(line.w, line.anchor, 0), "a line drawn by hand")


def score(scene: Scene, fit: Fitted) -> Score:
    line = your_line(scene, fit)
    margins = (line.f * fit.points.signs)[~fit.points.is_test]
    return Score(margins, line.w_norm, line.loss(fit.solution.bounds))


def content(scene: Scene, fit: Fitted) -> Content:
    yours, bound = score(scene, fit), fit.solution.certificate.dual
    loss, unknown = (
        "hard-margin loss" if fit.model.hard else f"${slack_cost(fit.model)}$",
        untaught(scene.view),
    )
    best = "the solver's total" if "dual" in unknown else "the dual's bound"
    chosen = selected(scene, fit.points)
    point = int(yours.margins.argmin()) if chosen is None else chosen
    losses = loss_chart(scene, fit.points, yours.margins, ("0-1", "hard", "logistic"))
    # A lesson's step has its own task, and words that later steps teach.
    is_free = not scene.view.lesson or bool(scene.view.line)
    blocks = [
        text(_verdict(yours, bound, best), "lead"),
        *(_typing(scene, fit) if is_free else []),
        terms(
            ("$½‖w‖²$", short(yours.regulariser, 4)),
            "+",
            (loss, short(yours.loss, 4)),
            "=",
            ("your total", short(yours.total, 4), "good" if yours.total < 1.01 * bound else "lead"),
            "≥",
            (best, short(bound, 4)),
        ),
        row(_bars(yours, fit), *[losses] * ("hinge" not in unknown), shares=(2, 3)),
        row(
            _rescaler(scene),
            # In a lesson it would pass for the student's own work, and "Show me" does the same.
            *[button("Show the optimum", _to_optimum(scene, fit))] * (not scene.view.lesson),
        ),
        text(
            f"Point {fit.points.training_numbers[point]}: "
            f"functional margin $y·f = {level(yours.margins[point])}$, "
            rf"geometric margin $\frac{{y·f}}{{‖w‖}} = {short(yours.margins[point] / yours.norm)}$. "
            "Rescaling changes only the first."
        ),
        row(*_line_sliders(scene)),
        *[fold("Table of points", points_table())] * is_free,
    ]
    return Content(blocks, marks=_handle_marks(scene))


def _typing(scene: Scene, fit: Fitted) -> list[Block]:
    return [
        row(entry("line", line_text(scene))),
        text(separation(scene, your_line(scene, fit), fit), lines=2),
    ]


def line_alone(scene: Scene, fit: Fitted) -> Content:
    """For a first lesson: the line and its errors, before there is an objective."""
    yours = score(scene, fit)
    counts = [("on the wrong side", str(np.sum(yours.margins <= 0)))]
    has_margins = "margins" in scene.view.layers
    if has_margins:
        counts += [("in the band", str(np.sum(abs(yours.margins) < 1))), ("width", short(2 / yours.norm))]
    blocks = [terms(*counts), *_line_sliders(scene), *[_rescaler(scene)] * has_margins]
    if (chosen := selected(scene, fit.points)) is not None:
        margin = yours.margins[chosen]
        blocks.append(
            terms(
                (f"point {scene.view.point}'s $y·f$", level(margin)),
                ("its distance", short(margin / yours.norm)),
            )
        )
    marks = [mark for mark in _handle_marks(scene) if has_margins or mark.handle != "widen"]
    return Content(blocks, marks=marks)


def _rescaler(scene: Scene) -> Block:
    return slider("scale", 0.03, 30, 0.01, f"×{short(scene.view.scale, 2)}", log=True)


def _line_sliders(scene: Scene) -> list[Block]:
    """What the handles do, for the keyboard."""
    names = ("across", "up") if "turn" in handles(scene) else ("across",)
    shifts = [slider(name, -1, 1, 0.01, "") for name in names]
    return [slider("angle", 0, 360, 1, f"{scene.view.angle:.0f}°"), *shifts]


def _handle_marks(scene: Scene) -> list[Mark]:
    return [Mark((float(x), float(y)), _HANDLE_NAMES[name], name) for name, (x, y) in handles(scene).items()]


def _verdict(yours: Score, bound: float, best: str) -> str:
    if yours.total == math.inf:
        return "The hard margin allows no point inside the band. Move or rescale the line until it is empty."
    if (excess := yours.total / bound - 1) < 1e-5:
        return f"This is the optimum. It meets {best}, and no line does better."
    if excess < 0.05:
        return f"Within {short(100 * excess, 2)}% of {best}. You can meet it, but never pass it."
    return f"Drag the handles to lower your total. No line can get under {best}."


def _to_optimum(scene: Scene, fit: Fitted) -> list[Action]:
    """Empty if w = 0, or if the line lies beyond the handles' reach."""
    if fit.w is None or fit.is_constant:
        return []
    centre, norm = home_disc(scene)[0], fit.solution.w_norm
    anchor = centre - fit.solution.decision_function([centre])[0] * fit.w / norm / norm
    try:
        return setting(**line_settings(scene, HandLine(anchor, fit.w)))
    except InputError:
        return []


def _bars(yours: Score, fit: Fitted) -> Block:
    certificate, best = fit.solution.certificate, fit.solution.w_norm**2 / 2
    top = 1.1 * max(yours.total if yours.total < math.inf else 2 * yours.regulariser, 2 * certificate.primal)
    parts = [
        ("½‖w‖²", charts.ACCENT, "", [yours.regulariser, best]),
        ("loss", charts.ROSE, "/", [min(yours.loss, top), max(certificate.primal - best, 0)]),
    ]
    traces = [
        {
            "type": "bar",
            "name": name,
            "x": ["You", "Solver"],
            "y": charts.numbers(heights),
            "hoverinfo": "skip",
        }
        | {"marker": {"color": colour, "pattern": {"shape": pattern, "solidity": 0.75}}}
        for name, colour, pattern, heights in parts
    ]
    layout = {
        "barmode": "stack",
        "yaxis": charts.axis(range=[0, top]),
        "shapes": [{**charts.rule("y", certificate.dual, charts.INK, "dash", 2), "layer": "above"}],
        "annotations": [charts.label(1, certificate.dual, "lowest", charts.INK, yanchor="bottom")],
    }
    return charts.figure("Your objective and the solver's, against the lowest possible.", traces, layout)
