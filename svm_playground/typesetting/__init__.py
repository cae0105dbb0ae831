"""Our own words, with their $…$ mathematics typeset and their terms marked. Never for a user's text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from svm_core import InputError
from svm_playground.typesetting.glossary import terms_in
from svm_playground.typesetting.mathml import Node, mathml
from svm_playground.typesetting.notation import Notation

# Plain text, or nodes.
Words = str | Sequence[Node]
# As in Pandoc, so that "$5 or $10" is no formula.
_FORMULA = re.compile(r"(?<!\\)\$(?=\S)([^$]*[^$\s\\])\$(?!\d)")


@lru_cache(maxsize=2048)
def typeset(source: str, notation: Notation, marks_terms: bool = True) -> Words:
    nodes: list[Node] = []
    explained: set[str] = set()
    for place, part in enumerate(_FORMULA.split(source)):
        if place % 2:
            nodes.append(_formula(part, notation))
        else:
            words = notation.in_prose(part.replace("\\$", "$"))
            nodes += _with_terms(words, explained) if marks_terms else [words]
    return "".join(nodes) if all(isinstance(node, str) for node in nodes) else tuple(filter(None, nodes))


def _formula(tex: str, notation: Notation) -> Node:
    try:
        return mathml(notation.in_tex(tex))
    except InputError:
        # A lesson with such a mistake still opens. `formula_mistakes` tells its author.
        return f"${tex}$"


def _with_terms(words: str, explained: set[str]) -> Iterator[Node]:
    """Only a term's first appearance is marked."""
    done = 0
    for name, found in terms_in(words):
        if name not in explained:
            explained.add(name)
            yield from (words[done : found.start()], ("span", {"data-term": name}, found[0]))
            done = found.end()
    yield words[done:]


def formula_mistakes(source: str) -> Iterator[str]:
    for tex in _FORMULA.findall(source):
        try:
            mathml(tex)
        except InputError as error:
            yield str(error)


def plain(source: str, notation: Notation) -> str:
    """For a place that cannot typeset, such as a spoken description."""
    return notation.in_label(_FORMULA.sub(r"\1", source))
