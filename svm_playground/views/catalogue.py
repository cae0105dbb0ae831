"""Every view, and the Scene that it fits."""

from svm_playground.scene.hidden import hidden, is_asking
from svm_playground.scene.pages import FOR_ANY_TASK
from svm_playground.scene.pairs import contest_in_view
from svm_playground.scene.points import points_of, unedited_points
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import AnyFit, two_class_fit
from svm_playground.scene.task_settings import UNUSED
from svm_playground.views import (
    beat,
    bias,
    columns,
    compare,
    derivation,
    feature_space,
    gram,
    grid,
    grid_views,
    iterates,
    kkt,
    left_out,
    lift,
    matrices,
    only_two,
    others,
    path,
    race,
    saddle,
    smo,
    surface,
)
from svm_playground.views.content import Content
from svm_playground.views.view import ALL_CONTROLS, Builder, TaskBuilder, View, of_anything, of_fit


def _grid(build: TaskBuilder) -> View:
    return View(
        build,
        "alone",
        grid.SAMPLE,
        idle=grid.varied,
        fixes={"hard": False},
        uses_fit=False,
        offers_all_rows=True,
        build_task=build,
    )


def _without_points(build: Builder) -> View:
    def whatever_the_task(scene: Scene, fit: AnyFit, at_rest: bool) -> Content | None:
        return build(scene, two_class_fit(fit), at_rest)

    return View(
        build,
        "alone",
        idle=lambda _: ALL_CONTROLS,
        uses_points=False,
        uses_fit=False,
        build_task=whatever_the_task,
    )


_LINEAR = {"kernel": "linear"}
VIEWS = {
    "board": View(layout="board", cap=MAX_POINTS),
    "compare": of_fit(compare.content),
    "beat": of_fit(beat.content, beat.your_line, fixes=_LINEAR),
    "kkt": kkt.VIEW,
    "bias": of_fit(bias.content),
    "saddle": _without_points(of_anything(saddle.content)),
    "derivation": View(of_anything(derivation.content)),
    "matrices": of_fit(matrices.content, cap=40),
    "iterates": of_fit(iterates.content, iterates.current, cap=200),
    "smo": of_fit(smo.content, smo.current, cap=200),
    "race": _without_points(race.content),
    "lift": View(
        of_anything(lift.content),
        cap=300,
        draws=lift.in_the_plane,
        idle=lift.unused,
        kernel_names=lift.kernel_names,
    ),
    "surface": of_fit(surface.content, surface.partial_sum),
    "gram": gram.VIEW,
    "space": feature_space.VIEW,
    "columns": columns.VIEW,
    "sheet": _grid(grid_views.boards),
    "scores": _grid(grid_views.heat_maps),
    "curves": _grid(grid_views.curves),
    "path": View(path.content, cap=300, fixes={"hard": False}),
    "loo": left_out.VIEW,
    "others": others.VIEW,
    "line": of_fit(beat.line_alone, beat.your_line, fixes=_LINEAR, idle=lambda _: ALL_CONTROLS),
    "practice": View(layout="board"),
    "contents": View(layout="none", cap=40, uses_points=False),
}


# It stands in for a view that cannot take the Scene's task, and draws that task's own fit.
_ONLY_TWO = View(cap=MAX_POINTS, build_task=only_two.content)


def _has_two_classes(scene: Scene) -> bool:
    points = unedited_points(scene.data)
    return points.is_plain or (contest_in_view(scene) is not None and not points.is_wide)


def view_of(scene: Scene) -> View:
    name = scene.view.view
    return VIEWS[name] if name in FOR_ANY_TASK or _has_two_classes(scene) else _ONLY_TWO


def hidden_controls(scene: Scene) -> list[str]:
    """Those that the link hides, and those that would do nothing here."""
    view = view_of(scene)
    names = hidden(scene) | {*view.fixes, *view.idle(scene), *UNUSED[scene.data.chosen_task]}
    names |= {"task", "strategy", "pair", "slice"} if not view.uses_points else set()
    names |= {"pair", "slice"} if not view.has_plot and scene.view.view in FOR_ANY_TASK else set()
    names |= {"solver"} if view.layout != "board" else set()
    names |= {"balanced"} if view.fixes.get("hard", scene.model.hard) else set()
    return sorted(names)


def needs_fit(scene: Scene) -> bool:
    """A lesson or a question may speak of a fit that its view has no use for."""
    return view_of(scene).uses_fit or bool(scene.view.lesson) or is_asking(scene)


def scene_to_fit(scene: Scene) -> Scene:
    """The Scene that its view fits: perhaps a sample, perhaps with a setting overridden."""
    view = view_of(scene)
    if view.layout == "board" or view is _ONLY_TWO:
        return scene
    if contest := contest_in_view(scene):
        scene = scene.with_data(contest=contest).with_model(balanced=False)
    is_capped = not (view.offers_all_rows and scene.view.all_rows)
    is_large = is_capped and len(points_of(scene.data).training_signs) > view.cap
    return (scene.with_data(cap=view.cap) if is_large else scene).with_model(solver="auto", **view.fixes)
