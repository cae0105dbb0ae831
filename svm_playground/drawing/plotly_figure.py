"""A display list as a Plotly figure, in plain dicts: the plotly package is not needed to make one."""

from collections.abc import Callable
from typing import Any

from svm_playground.drawing.display_list import Drawing, Tag
from svm_playground.drawing.plotly_text import literal, wrapped
from svm_playground.drawing.plotly_traces import KEY_WIDTH, Json, Plot, dot_traces, legend_trace
from svm_playground.drawing.styles import ON_PAPER

_LEFT, _BOTTOM, _EDGE = 64, 54, 14


def screen_figure(draw: Callable[[float], Drawing], aspect: float) -> Json:
    """For a plot of this width / height on the page, which gives it a size and the theme's colours."""
    aspect *= 1.17  # The legend takes some of the height.
    figure = _figure(draw(aspect), 400 * aspect, 400)
    legend = {"orientation": "h", "y": 1, "yref": "container", "yanchor": "top", "traceorder": "normal"}
    figure["layout"] |= {"legend": legend, "margin": {"t": 6, "r": 28}, "modebar": {"orientation": "v"}}
    return figure


def paper_figure(
    draw: Callable[[float], Drawing],
    size: tuple[int, int],
    title: str = "",
    subtitle: str = "",
    grid: bool = False,
) -> Json:
    """On white. `draw` makes the list for the plot's width / height, once the words have taken their room."""
    width, height = size
    room = width - _LEFT - _EDGE
    heading = [(wrapped(title, room, 19), 18, "$ink"), (wrapped(subtitle, room, 13), 13, "$muted")]
    top, notes = _EDGE, []
    for text, letters, colour in reversed(heading):
        if text:
            place = {"xref": "paper", "yref": "paper", "x": 0, "y": 1, "xanchor": "left", "yanchor": "bottom"}
            words = {"text": text, "font": {"size": letters, "color": colour}, "align": "left"}
            notes.append(place | words | {"yshift": top - 8, "showarrow": False})
            top += round(1.3 * letters * (text.count("<br>") + 1)) + 4
    across, up = width - _LEFT - KEY_WIDTH - _EDGE, max(height - top - _BOTTOM, 60)
    figure = _figure(draw(across / up), across, up)
    layout = figure["layout"]
    layout["annotations"] += notes
    for axis in ("xaxis", "yaxis"):
        layout[axis] |= {
            "showgrid": grid,
            "gridcolor": "#d3d7de",
            "linecolor": "$muted",
            "tickcolor": "$muted",
        }
        layout[axis] |= {"nticks": 14} if grid else {}
    layout |= {
        "width": width,
        "height": height,
        "margin": {"l": _LEFT, "r": KEY_WIDTH + _EDGE, "t": top, "b": _BOTTOM},
        "font": {"family": "Helvetica, Arial, sans-serif", "size": 13, "color": "$ink"},
        "paper_bgcolor": "$paper",
        "plot_bgcolor": "$paper",
        "hoverlabel": {"bgcolor": "$paper", "bordercolor": "$muted", "font": {"color": "$ink"}},
        "legend": {"x": 1.01, "y": 1, "tracegroupgap": 0},
    }
    return dict(_on_paper(figure))


def _on_paper(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _on_paper(part, name) for name, part in value.items()}
    if isinstance(value, list):
        return [_on_paper(part) for part in value]
    return ON_PAPER.get(value, value) if key.endswith("color") else value


def _figure(drawing: Drawing, width: float, height: float) -> Json:
    plot, dots = Plot(drawing, width, height), drawing["dots"]
    traces = [trace for item in (*drawing["field"], *drawing["under"]) for trace in plot.traces(item)]
    traces += dot_traces(dots, drawing["axis_names"])
    traces += [trace for item in drawing["over"] for trace in plot.traces(item)]
    # The legend names every mark that the figure has, and no other.
    groups = {trace["legendgroup"] for trace in traces} | {dots["sized_by"]}
    traces += [legend_trace(entry) for entry in drawing["key"] if entry["group"] in groups]
    (left, right, bottom, top), (x_name, y_name) = drawing["window"], drawing["axis_names"]
    # The window is kept, and the plot gives way, if long words take more room than expected.
    equal = {"scaleanchor": "x", "scaleratio": float(plot.scale[1] / plot.scale[0]), "constraintoward": "top"}
    layout = {
        "xaxis": _axis(x_name, left, right, width),
        "yaxis": _axis(y_name, bottom, top, height) | equal | {"visible": bool(y_name)},
        "annotations": [_tag(tag) for tag in drawing["tags"]],
        "hovermode": "closest",
        "showlegend": True,
    }
    return {"data": traces, "layout": layout}


def _axis(name: str, low: float, high: float, length: float) -> Json:
    title = {"text": wrapped(name, length, 14), "standoff": 6, "font": {"size": 14}}
    frame = {"showline": True, "mirror": True, "zeroline": False, "ticks": "outside", "ticklen": 4}
    numbers = {"type": "linear", "range": [low, high], "exponentformat": "power", "minexponent": 6}
    return {
        "title": title,
        **frame,
        **numbers,
        "constrain": "domain",
        "automargin": True,
        "fixedrange": False,
    }


def _tag(tag: Tag) -> Json:
    (x, y), font = tag["at"], {"color": "$paper", "size": 14, "weight": 700}
    line = {"ax": 22, "ay": -28, "arrowcolor": "$accent", "arrowhead": 0, "standoff": 7}
    return {"x": x, "y": y, "text": literal(tag["label"]), "font": font, "bgcolor": "$accent", **line}
