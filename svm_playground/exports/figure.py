"""The board's picture on white, for slides and print."""

import io
import threading
from functools import cache
from typing import Any, NamedTuple

from matplotlib import font_manager, rc_context
from matplotlib.figure import Figure

from svm_playground.exports import key
from svm_playground.exports.pen import LINES, MUTED, PAPER, Pen, text_width, wrapped
from svm_playground.exports.plot import TICK_SIZE, Plot, draw_axes, draw_field
from svm_playground.exports.plot_points import Marks
from svm_playground.figures import readout
from svm_playground.figures.captions import settings_line
from svm_playground.scene.fits import Fitted, fit_at_rest
from svm_playground.scene.scales import visible_window
from svm_playground.scene.state import Scene
from svm_playground.wording import counted


class _Format(NamedTuple):
    width: float
    height: float
    tick_room: float
    worksheet: bool


_SLIDE, _WORKSHEET = _Format(480, 320, 40, False), _Format(290, 232, 19, True)
_PNG_DPI = 240
_BORDER, _NAME_SIZE, _NAME_LINE = 14, 11, 14
# Tried, where installed, for the letters that matplotlib's own font lacks.
_WIDER_FONTS = ("Noto Sans CJK JP", "Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS")
# Matplotlib's settings are global, so figures take turns.
_drawing = threading.Lock()


def figure_svg(scene: Scene, fit: Fitted) -> str:
    return _render(scene, fit, _SLIDE, "svg").decode()


def figure_png(scene: Scene, fit: Fitted) -> bytes:
    return _render(scene, fit, _SLIDE, "png")


def numbered_svg(scene: Scene, fit: Fitted) -> str:
    """A smaller figure to go inside HTML, with a grid, the points' numbers and no heading."""
    svg = _render(scene, fit, _WORKSHEET, "svg").decode()
    return svg[svg.index("<svg") :]


@cache
def _settings() -> Any:
    installed = set(font_manager.get_font_names())
    return {
        "svg.fonttype": "none",
        "svg.hashsalt": "svm",
        "text.usetex": False,
        "font.family": ["sans-serif", *(name for name in _WIDER_FONTS if name in installed)],
        "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
        "savefig.bbox": None,
        "agg.path.chunksize": 5000,
    }


def _render(scene: Scene, fit: Fitted, form: _Format, kind: str) -> bytes:
    ghost = fit_at_rest(scene.view.ghost) if scene.view.ghost else None
    if not isinstance(ghost, Fitted):
        scene, ghost = scene.with_view(ghost=None), None
    file = io.BytesIO()
    # Without a date, the same scene gives the same bytes.
    metadata = dict.fromkeys(("Date", "Creator", "Format", "Type")) if kind == "svg" else None
    with _drawing, rc_context(_settings()):
        figure = _compose(scene, fit, ghost, form)
        figure.savefig(file, format=kind, dpi=_PNG_DPI, facecolor=PAPER, metadata=metadata)
    return file.getvalue()


def _summary(fit: Fitted) -> str:
    parts = [settings_line(fit.model), counted(int((fit.alpha > 0).sum()), "support vector")]
    parts += [f"{label.lower()} {value}" for label, value, _ in readout.headline(fit)[:2] if value != "–"]
    if fit.solution.w_norm == 0:
        parts.append("w = 0, so there is no boundary")
    if not fit.solution.certificate.optimal:
        parts.append("this fit is approximate")
    return " · ".join(parts)


def _compose(scene: Scene, fit: Fitted, ghost: Fitted | None, form: _Format) -> Figure:
    """The page grows to hold its words; the plot keeps its size."""
    plot = Plot(visible_window(scene, form.width / form.height), form.width, form.height)
    entries = key.key_entries(scene, fit)
    x_name, y_name = (
        wrapped(name, room, _NAME_SIZE) for name, room in zip(fit.points.axis_names, plot.size, strict=True)
    )
    widest_tick = max((text_width(t, TICK_SIZE) for t in plot.ticks(1, form.tick_room).values()), default=0)
    left = _BORDER + _NAME_LINE * len(y_name) + widest_tick + 12
    width = left + plot.width + 16 + key.WIDTH + _BORDER
    heading = [
        (line, size, style)
        for text, size, style in (
            (scene.view.caption.strip(), 14, {"weight": "bold"}),
            (_summary(fit), 10, {"color": MUTED}),
        )
        for line in wrapped(text, width - left - _BORDER, size, "weight" in style)
        if not form.worksheet
    ]
    body = max(plot.height + 22 + _NAME_LINE * len(x_name), key.key_height(entries))
    top = _BORDER + body
    height = top + sum(1.4 * size for _, size, _ in heading) + 6 * bool(heading) + _BORDER
    bottom = top - plot.height

    figure = Figure((width / 72, height / 72))
    pen = Pen(figure.add_axes((left / width, bottom / height, plot.width / width, plot.height / height)))
    page = Pen(figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height)))
    page.axes.set_axis_off()
    y = height - _BORDER
    for line, size, style in heading:
        page.text(line, (left, y - 0.6 * size), size, **style)
        y -= 1.4 * size
    for row, line in enumerate(x_name):
        page.text(line, (left + plot.width / 2, bottom - 28 - row * _NAME_LINE), _NAME_SIZE, ha="center")
    for row, line in enumerate(y_name):
        at = (_BORDER + (row + 0.5) * _NAME_LINE, bottom + plot.height / 2)
        page.text(line, at, _NAME_SIZE, ha="center", rotation=90)

    layers, marks = scene.view.layers, Marks(pen, plot, fit, scene.view.layers)
    draw_field(pen, plot, fit, layers)
    if ghost:
        pen.line(plot.field(ghost).line(0) * plot.size, gid="ghost", **LINES["ghost"])
    marks.draw_points()
    if "w" in layers and not marks.draw_w():
        entries = {mark: lines for mark, lines in entries.items() if mark not in ("w", "width")}
    if form.worksheet:
        marks.number_points()
    elif "slacks" in layers:
        marks.label_slacks()
    draw_axes(pen, plot, form.tick_room, grid=form.worksheet)
    key.draw_key(page, entries, left + plot.width + 16, top, fit.model.k.is_linear)
    return figure
