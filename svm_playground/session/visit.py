"""One visitor's Scene, its history, and where the pages and addresses lead."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from svm_core import InputError
from svm_playground.exports.downloads import File
from svm_playground.exports.figure import SIDES, USUAL_SIZE
from svm_playground.faults import contained
from svm_playground.lessons.course import OF_CLASS, find_step, read_address, without_lesson
from svm_playground.lessons.demonstration import demonstrated
from svm_playground.lessons.progress import Progress, is_own_work
from svm_playground.lessons.standing import settled, standing
from svm_playground.questions.practice import is_problem, with_problem
from svm_playground.scene.action_types import LinkDraft
from svm_playground.scene.hidden import is_asking
from svm_playground.scene.history import MAX_STEPS, History
from svm_playground.scene.link import KEPT, read_link, write_link
from svm_playground.scene.openings import OPENINGS, is_bare, is_opening, opening_of, with_opening
from svm_playground.scene.own_work import OwnWork
from svm_playground.scene.pages import PAGE_VIEWS
from svm_playground.scene.state import Scene
from svm_playground.session.keeping import LAST, Keeping
from svm_playground.session.records import KeptRecord
from svm_playground.session.solving import Solver
from svm_playground.views.shown import Shown


@dataclass
class Visit:
    history: History
    page: str | None = None
    # The visitor's own work, set aside during a lesson.
    shelved: History | None = None
    progress: Progress = field(default_factory=Progress)
    # Each step as it was left, by its lesson, its number and whether it was presented.
    left_steps: dict[tuple[str, int, bool], Scene] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    notice_count: int = 0
    # The page, data and model beside which the notices were first shown.
    noticed_beside: object = None
    work: OwnWork = field(default_factory=OwnWork)
    keeping: Keeping = field(default_factory=Keeping)
    # The scene that each recent address stood for. An address may lack the points.
    addresses: dict[frozenset[tuple[str, str]], Scene] = field(default_factory=dict)
    # The last dialog that the sidebar asked the board to open, and a count that tells requests apart.
    dialog: tuple[str, int] = ("", 0)
    # Likewise the last file that the board was asked to save.
    download: tuple[File, str] | None = None
    figure_size: dict[str, int] = field(default_factory=lambda: dict(zip(SIDES, USUAL_SIZE, strict=True)))
    link_draft: LinkDraft | None = None
    unfolded: frozenset[str] = frozenset()
    typed_refusals: dict[str, str] = field(default_factory=dict)
    solver: Solver = field(default_factory=Solver)

    @classmethod
    def arriving(cls, params: Mapping[str, str]) -> "Visit":
        # A bare address starts at /, so the page that is entered next brings its own example.
        visit = cls(History(read_link({})[0]), page="" if is_bare(params) else None)
        with contained(visit.notify):
            visit.open(params)
        visit.history = History(visit.scene)
        if KEPT in params:
            visit.keeping.await_record(params)
            visit.notify()
        elif is_bare(params):
            visit.keeping.wanted = LAST
        return visit

    @property
    def scene(self) -> Scene:
        return self.history.scene

    def shown(self) -> Shown:
        return self.solver.show(self.scene)

    @property
    def wanted_page(self) -> str:
        """The page that shows the Scene's lesson or view."""
        view = self.scene.view
        return (
            "lessons"
            if view.lesson
            else next(page for page, views in PAGE_VIEWS.items() if view.view in views)
        )

    @property
    def is_touched(self) -> bool:
        return bool(self.history.past or self.history.future)

    def go(self, scene: Scene) -> None:
        """Undo stays within a lesson's step, and leads back to the visitor's own work after the lesson."""
        if scene.view.view == "practice" and not scene.view.lesson:
            scene = with_problem(scene)
        now, new = self.scene.view, scene.view
        if new.lesson and (now.lesson, now.step, now.question) != (new.lesson, new.step, new.question):
            self.shelved, self.history = self.shelved or self.history, History(scene)
        elif self.shelved and not new.lesson:
            self.history = self.shelved
            self.shelved = None
        self.history.go(scene)
        self.moved()

    def moved(self) -> None:
        """To be called after any change of the Scene."""
        # A question's points are not the visitor's drawing.
        if not is_asking(self.scene):
            self.work.follow(self.scene)
        if self.keeping.wanted == LAST and self.is_touched:
            self.keeping.stop_waiting()

    def enter(self, page: str) -> None:
        """Follow the visitor to a page, with the same points and fit unless those are only an example."""
        is_arrival, self.page = self.page is None, page
        if page and self.keeping.wanted == LAST:
            self.keeping.stop_waiting()
        if self.wanted_page != page:
            scene = self.scene
            own = self.shelved.scene if self.shelved else None
            if own and (own.view.hide or own.view.caption or own.view.ask):
                scene = own  # A lecturer's exercise outlasts a look at a lesson.
            elif own and is_opening(own) and not self.is_touched:
                scene = self._in_this_class(own)
            elif scene.view.lesson:
                scene = without_lesson(scene)
            scene = scene.with_view(view=next(iter(PAGE_VIEWS[page])), position=0)
            if page == "practice" and not is_arrival and not is_problem(scene):
                scene = scene.with_data(seed=1)
            if is_opening(scene) and page in OPENINGS and not is_arrival:
                scene = with_opening(scene, page)
                self.history, self.shelved = self.shelved or self.history, None
                if not self.is_touched:
                    self.history = History(scene)
            self.go(scene)

    def open(self, params: Mapping[str, str], *, same_class: bool = False) -> None:
        scene, notices = (opening_of("").as_new_work(), []) if is_bare(params) else read_address(params)
        if scene.view.view == "contents" and "v" not in params:
            own = self.shelved.scene if self.shelved else self.scene
            of_class = {name: scene.setting(name) for name in OF_CLASS}
            scene = (without_lesson(own) if own.view.lesson else own).with_view(view="contents", **of_class)
        self.go(self._in_this_class(scene) if same_class else scene)
        self.notify(*notices)

    def _in_this_class(self, scene: Scene) -> Scene:
        return scene.with_settings(**{name: self.scene.setting(name) for name in OF_CLASS})

    def turn(self, lesson: str, step: int) -> None:
        """Go to a step as it was left. An earlier visit's move is not kept, so the step's own stands in."""
        present, params = self.scene.view.present, {"lesson": lesson, "step": str(step)}
        if left := self.left_steps.get((lesson, step, present)):
            return self.go(self._in_this_class(left))
        if not present and (result := self.progress.result(lesson, step)) and result["finished"]:
            params |= {"question": str(result["question"]), "answer": str(result["answer"])}
            solved = demonstrated(self._in_this_class(read_address(params)[0]), 1)
            self.notify()
            return self.go(solved.with_view(outcome="done") if is_own_work(result) else solved)
        return self.open(params, same_class=True)

    def address(self) -> dict[str, str]:
        params = self.keeping.address(self.scene)
        if self.keeping.awaited_address is None:
            self.addresses.pop(key := frozenset(params.items()), None)
            self.addresses[key] = self.scene
            if len(self.addresses) > MAX_STEPS:
                del self.addresses[next(iter(self.addresses))]
        return params

    def follow(self, params: Mapping[str, str]) -> None:
        """Go where the browser's Back or Forward leads."""
        self.keeping.stop_waiting()
        with contained(self.notify):
            if scene := self.addresses.get(frozenset(params.items())):
                self.go(scene)
            elif KEPT in params:
                self.keeping.await_record(params)
            else:
                self.open(params)

    def records(self) -> list[KeptRecord]:
        """What the browser is to keep. A lesson, an example or a link that was only opened is not work."""
        scene = self.scene
        is_changed = self.is_touched and not all(
            map(is_opening, (scene, *self.history.past, *self.history.future))
        )
        is_work = write_link(scene).omission or (is_changed and not scene.view.lesson and not scene.view.ask)
        return self.keeping.records(self.work, scene if is_work else None)

    def mark_step(self) -> None:
        """Note what the student has achieved in the open step."""
        scene = self.scene
        if not scene.view.lesson or self.solver.is_unfinished(scene):
            return
        with suppress(InputError):
            step = find_step(scene)[1]
            view, stand = scene.view, standing(scene, self.shown().optimum, step)
            self.go(settled(scene, step, stand))
            self.progress.note(view, stand)
            self.left_steps[view.lesson.lower(), view.step, view.present] = self.scene

    def notify(self, *notices: str) -> None:
        self.notices = list(notices)
        self.notice_count += 1
        self.noticed_beside = None

    def drop_old_notices(self) -> None:
        """A notice is about one change, and would mislead after the next."""
        now = self.page, self.scene.data, self.scene.model
        if self.notices and self.noticed_beside not in (None, now):
            self.notify()
        self.noticed_beside = now
