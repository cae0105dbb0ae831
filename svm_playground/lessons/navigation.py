"""The contents page, and the way from each step to its neighbours. A clicker presses `back` and `next`."""

from svm_playground.blocks import button, notation_fold, opening, row, setting, text, verbatim
from svm_playground.blocks.kinds import Block, ButtonOptions
from svm_playground.lessons.course import lessons_of_class, step_query
from svm_playground.lessons.lesson import Lesson, LessonStep
from svm_playground.lessons.progress import Progress, is_own_work
from svm_playground.lessons.review import report_mistakes
from svm_playground.lessons.standing import Standing
from svm_playground.questions.practice import has_problems_points, is_problem
from svm_playground.scene.action_types import Action
from svm_playground.scene.state import Scene, View
from svm_playground.scene.task_examples import thumbnail_of
from svm_playground.wording import quoted

CONTENTS = opening("view=contents")
_LEAD = "Predict, try it on the live board, then see why. Each lesson takes about ten minutes."


def _back_to(lesson: str, step: int) -> list[Action]:
    return [{"type": "turn", "lesson": lesson, "step": step}]


def _on_to(view: View, lesson: str, step: int) -> list[Action]:
    """A presenter never moves on to an answer, even one that they have rehearsed."""
    return opening(step_query(lesson, step)) if view.present else _back_to(lesson, step)


def contents(scene: Scene, progress: Progress) -> list[Block]:
    report_mistakes()
    view = scene.view
    lessons, unknown = lessons_of_class(view)
    cards = (
        button(
            f"{number}. {lesson.title}",
            _on_to(view, name, 1),
            detail=lesson.summary,
            status="" if view.present else _status(name, lesson, progress),
            thumbnail=thumbnail_of((data := lesson.steps[0].scene.data).data, data),
        )
        for number, (name, lesson) in enumerate(lessons.items(), start=1)
    )
    return [
        text("Support vector machines, by hand", "title"),
        text("Press → to start. It reveals each answer and then moves on." if view.present else _LEAD),
        *(verbatim(f"There is no lesson {quoted(name)}.", "hint") for name in unknown[:3]),
        row(*_ways_in(view, lessons, progress), _to_practice(scene), key="ways"),
        row(*cards, look="cards"),
        *[notation_fold()] * (not view.present),
    ]


def _to_practice(scene: Scene) -> Block:
    afresh = opening(f"view=practice&seed={scene.data.seed if has_problems_points(scene) else 1}")
    return button("Practice problems", setting(view="practice") if is_problem(scene) else afresh)


def _status(name: str, lesson: Lesson, progress: Progress) -> str:
    total = len(lesson.steps)
    results = [result for step in range(total) if (result := progress.result(name, step + 1))]
    finished, right, asked = (
        sum(result[key] for result in results) for key in ("finished", "right", "asked")
    )
    done = sum(map(is_own_work, results))
    count = f"{done} of {total} steps" + f", {finished - done} shown for you" * (finished > done)
    parts = ["✓ Finished" if done == total else count] * bool(results)
    return "\n".join(parts + [f"First try: {right} of {asked} right"] * bool(asked))


def _ways_in(view: View, lessons: dict[str, Lesson], progress: Progress) -> list[Block]:
    order, ways = _steps_in_order(lessons), []
    if progress.last in order:
        # A presenter may have stopped before the class saw it, so only a student passes a finished step.
        later = order[order.index(progress.last) :] + order
        open_steps = (
            place
            for place in later
            if view.present or not ((result := progress.result(*place)) and result["finished"])
        )
        if place := next(open_steps, None):
            label = f"Continue: {lessons[place[0]].title}, step {place[1]}"
            role: ButtonOptions = {"role": "back"} if place == order[-1] else {}
            ways.append(button(label, _back_to(*place), tone="plain" if view.present else "lead", **role))
    if order and (view.present or progress.last not in order):
        ways.insert(0, button("Start", _on_to(view, *order[0]), tone="lead", role="next"))
    return ways + [button("All lessons", setting(lessons=""))] * bool(view.lessons)


def _steps_in_order(lessons: dict[str, Lesson]) -> list[tuple[str, int]]:
    return [(name, step + 1) for name, lesson in lessons.items() for step in range(len(lesson.steps))]


def footer(view: View, lesson: Lesson, step: LessonStep, stand: Standing) -> Block:
    here, lessons = (view.lesson.lower(), view.step), lessons_of_class(view)[0]
    order = _steps_in_order(lessons if here[0] in lessons else {here[0]: lesson})
    place, restart = order.index(here), opening(step_query(view.lesson, view.step, view.question))
    back = _back_to(*order[place - 1]) if place else CONTENTS
    label, onward = "Finish", CONTENTS
    if place + 1 < len(order):
        label, onward = (
            "Next" if view.step < len(lesson.steps) else "Next lesson",
            _on_to(view, *order[place + 1]),
        )
    if view.present and not stand.is_revealed:
        label, onward = "Reveal", show_me(step, stand)
    elif view.present and (step.question or step.task or step.quiz):
        back = restart
    return row(
        button("Back", back, role="back"),
        button("Restart", restart),
        button("Lessons", CONTENTS),
        button(label, onward, tone="lead" if stand.is_revealed or view.present else "plain", role="next"),
        look="footer",
    )


def show_me(step: LessonStep, stand: Standing) -> list[Action]:
    """A move that someone has made by hand is not made again."""
    return [{"type": "solve", "share": 1}] if step.solution and not stand.is_done else setting(reveal=True)
