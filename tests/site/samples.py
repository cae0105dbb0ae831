"""What links and quizzes draw from their seeds. It is compared between native Python and WebAssembly."""

from svm_core.datasets.generators import SAMPLERS
from svm_playground.lessons.quizzes import QUIZZES, question
from svm_playground.scene.link import read_link, write_link
from svm_playground.scene.points import points_of


def drawn_from_seeds():
    drawn = {}
    for data in (*SAMPLERS, "penguins", "iris"):
        for seed, n in ((0, 200), (2**31, 20_000), (2**32 - 1, 77)):
            scene, notices = read_link({"data": data, "seed": str(seed), "n": str(n), "standardise": "1"})
            points = points_of(scene.data)
            rows = (points.X.tolist(), points.signs.tolist(), points.is_test.tolist())
            drawn[f"{data} {seed}"] = [*rows, write_link(scene).query, notices]
    for kind in QUIZZES:
        for seed in (0, 1, 999_999):
            asked = question(kind, seed)
            parts = [[list(part.choices), part.right] for part in asked.parts]
            drawn[f"{kind} {seed}"] = [points_of(asked.scene.data).X.tolist(), parts]
    return drawn
