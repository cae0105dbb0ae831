"""A step's own solution, made on the board a little at a time, so that a class sees the move."""

from urllib.parse import parse_qsl, urlencode

from svm_playground.lessons.course import find_step, opening_scene
from svm_playground.lessons.facts import CHANGEABLE, changed, number_in
from svm_playground.scene.points import points_of
from svm_playground.scene.setting_kinds import Number
from svm_playground.scene.state import Scene


def demonstrated(scene: Scene, share: float) -> Scene:
    """From the step's start, since the solution is written for that. What cannot glide changes at once."""
    solution, scene = find_step(scene)[1].solution, opening_scene(scene)
    for name, text in parse_qsl(solution, keep_blank_values=True):
        scene = changed(scene, urlencode({name: text if share == 1 else _part_way(scene, name, text, share)}))
    return scene.with_view(reveal=True, outcome="shown")


def _part_way(scene: Scene, name: str, text: str, share: float) -> str:
    setting = CHANGEABLE.get(name)
    if name == "move":
        number, *end = map(float, text.split(","))
        points = points_of(scene.data)
        x, y = (1 - share) * points.X[points.ids == number - 1][0] + [share * value for value in end]
        return f"{number},{x},{y}"
    # Another seed or count is other points, with nothing between.
    if not isinstance(setting, Number) or setting.part == "data":
        return text
    start, finish = number_in(scene, name), setting.parse(text)
    # What must stay positive, such as C, is a factor.
    value = start * (finish / start) ** share if setting.low > 0 else start + (finish - start) * share
    value = min(max(value, min(start, finish)), max(start, finish))
    return setting.write(round(value) if isinstance(finish, int) else float(f"{value:.3g}"))
