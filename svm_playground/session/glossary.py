"""The glossary as the board shows it."""

from functools import cache
from typing import TypedDict

from svm_playground.lessons.course import step_query
from svm_playground.typesetting import Words, typeset
from svm_playground.typesetting.glossary import COURSE, GLOSSARY, IN_TASK
from svm_playground.typesetting.notation import Notation


class Explanation(TypedDict):
    title: Words
    sentence: Words
    lesson: str
    query: str


@cache
def explanations(notation: Notation, task: str = "classify") -> dict[str, Explanation]:
    return {
        name: {
            "title": typeset(term.title, notation, marks_terms=False),
            "sentence": typeset(IN_TASK.get(task, {}).get(name, term.sentence), notation, marks_terms=False),
            "lesson": f"Lesson {COURSE.index(term.lesson) + 1}, step {term.step}",
            "query": step_query(term.lesson, term.step),
        }
        for name, term in GLOSSARY.items()
    }
