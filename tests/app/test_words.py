"""Typeset mathematics, the glossary, and the notations, over every view and every step of the lessons."""

import json
import re

import numpy as np
import pytest

from svm_core import InputError
from svm_playground.lessons.course import read_address, step_link
from svm_playground.lessons.demonstration import demonstrated
from svm_playground.lessons.lesson import read_lesson
from svm_playground.lessons.review import step_mistakes
from svm_playground.lessons.shelf import BUILT_IN, lesson_files, load
from svm_playground.lessons.standing import settled, standing
from svm_playground.scene.actions import apply_action
from svm_playground.scene.link import write_link
from svm_playground.scene.pages import VIEWS
from svm_playground.scene.settings import NOTATION
from svm_playground.scene.task_settings import TASK_SETTINGS
from svm_playground.session import Session
from svm_playground.session.glossary import explanations
from svm_playground.typesetting import typeset
from svm_playground.typesetting.glossary import COURSE, GLOSSARY, SYMBOLS, terms_in, untaught
from svm_playground.typesetting.notation import USUAL, Notation
from svm_playground.views.shown import show
from tests.app.test_lessons import STEPS, at
from tests.scenes import blocks_in, downloaded, frame_of, linked, read_aloud, said, typeset_frame_of, uploaded

OTHER = {"dual_symbol": "lambda", "bias_symbol": "beta0", "rbf_symbol": "sigma"}
TEXT_KEYS = {
    "text",
    "label",
    "help",
    "title",
    "description",
    "detail",
    "name",
    "caption",
    "aside",
    "ticktext",
}
TEXT_KEYS |= {"items", "header", "rows", "columns", "options", "formula", "sentence", "hovertemplate"}


def texts_in(part, is_text=False):
    """All that a reader could see or hear of a frame that has been read aloud."""
    if isinstance(part, dict):
        for key, value in part.items():
            if part.get("key") not in NOTATION and key not in (
                "actions",
                "clicks",
                "settings",
                "notation",
                "symbols",
                "terms",
            ):
                yield from texts_in(
                    value, key in TEXT_KEYS or (is_text and "kind" not in part and not key.endswith("color"))
                )
    elif isinstance(part, list):
        for item in part:
            yield from texts_in(item, is_text)
    elif is_text and isinstance(part, str):
        yield part


def moments(name, number, step, **more):
    """A step before the prediction, after it, and once its move is made."""
    start = at(name, number, **more)
    end = demonstrated(start, 1) if step.solution else start.with_view(reveal=True)
    return start, start.with_view(answer=1), settled(end, step, standing(end, show(end).optimum, step))


def test_sums_indices_and_fractions_are_elements():
    (formula,) = typeset("$½‖w‖² + CΣᵢξᵢ$", USUAL)
    tags = re.findall(r'"(m[a-z]+)", \{', json.dumps(formula))
    assert (tags.count("mfrac"), tags.count("msup"), tags.count("msub")) == (1, 1, 2)
    assert said(r"$\frac{1}{2}\|w\|^2 + C\sum_i \xi_i$") == said("$½‖w‖² + CΣᵢξᵢ$") == "1/2‖w‖^2 + C∑_iξ_i"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("$x = 1,200.5 − 0.25$", "x = 1,200.5 − 0.25"),
        ("$x^{1.5}_{2.5} = −1.2×10⁻⁸$", "x2.51.5 = −1.2 × 10^−8"),
        ("It costs $5 or $10.", "It costs $5 or $10."),
        (r"From \$a to b\$", "From $a to b$"),
        ("$x^$ stays", "$x^$ stays"),
    ],
)
def test_numbers_and_dollars_come_through(source, words):
    assert said(source) == words


def test_a_formula_carries_no_link_or_style():
    tree = json.dumps(typeset(r"$\href{javascript:1}{x} \style{color:red}{y} \text{<img src=x>}$", USUAL))
    assert "javascript" not in tree and "color:red" not in tree and '["mtext", {}, "<img' in tree


def test_an_author_is_told_of_a_formula_that_fails_and_the_lesson_still_opens():
    file = r"""title = "T"
        [[step]]
        text = 'Good $\alpha_i$, bad $\alfa$'
        sigma = { why = '$x^$' }"""
    (step,) = read_lesson(file.encode()).steps
    first, *_, last = step_mistakes(step)
    assert first == r"in text, the formula “\alfa” cannot be typeset: there is no command \alfa."
    assert last.startswith("in why, the formula")
    with pytest.raises(InputError, match="sigma: there is no key “goal”"):
        read_lesson(b'title = "T"\n[[step]]\nsigma = { goal = [] }')


def scenes_of_every_view(**settings):
    for view in VIEWS:
        for query in (
            "kernel=linear&position=4&point=3",
            "kernel=rbf&hard=1&rule=mean&standardise=1&position=1",
        ):
            if view != "race":
                yield pytest.param(
                    linked(f"data=outlier&n=24&Cs=1&view={view}&{query}").with_settings(**settings),
                    id=f"{view}-{query}",
                )


@pytest.mark.parametrize("scene", list(scenes_of_every_view()))
def test_no_view_shows_tex_or_a_formula_as_plain_text(scene):
    assert not [text for text in texts_in(frame_of(scene)) if re.search(r"[$\\]", text)]
    for block in blocks_in(typeset_frame_of(scene)["exhibit"]):
        for words in (block.get("text", ""), *(words for item in block.get("items", ()) for words in item)):
            prose = [words] if isinstance(words, str) else [node for node in words if isinstance(node, str)]
            assert not re.search("[Σαξβ‖]", "".join(prose))


@pytest.mark.parametrize("scene", list(scenes_of_every_view(**OTHER)))
def test_every_view_keeps_to_the_notation(scene):
    pinned = apply_action(scene, {"type": "pin"})
    stray = [
        text for text in texts_in(frame_of(pinned)) if re.search(r"α|γ|(?<![\w</])b(?![\w>])|β(?!₀|_0)", text)
    ]
    assert stray == []


@pytest.mark.parametrize(("name", "number", "step"), STEPS)
def test_every_step_keeps_to_the_notation(name, number, step):
    for scene in moments(name, number, step, **OTHER):
        texts = texts_in(frame_of(scene))
        assert not [text for text in texts if re.search(r"[$\\αγ]|(?<![\w</])b(?![\w>])|β(?!₀|_0)", text)]


@pytest.mark.parametrize(("name", "number", "step"), STEPS)
def test_no_step_shows_a_term_before_it_is_taught(name, number, step):
    for scene in moments(name, number, step):
        assert scene.view.gradual
        frame = frame_of(scene)
        has_figures = "figures" not in scene.view.hide and not frame["withheld"]
        has_plot = frame["layout"] != "alone"
        key = [entry for entry in frame["drawing"]["key"] if entry["group"] in scene.view.layers and has_plot]
        parts = [frame[part] for part in ("story", "exhibit", "controls", "remedies")]
        parts += [frame[part] for part in ("headline", "formula", "sentence") if has_figures]
        texts = [*texts_in({"text": parts}), *(entry["name"] for entry in key)]
        used = {term: text for text in texts for term, _ in terms_in(text)}
        used |= {SYMBOLS[letter]: text for text in texts for letter in re.findall("[ξαβγσφνε]", text)}
        assert {term: used[term] for term in used.keys() & untaught(scene.view)} == {}


@pytest.mark.parametrize("name", GLOSSARY)
def test_a_term_has_one_sentence_and_a_step_that_exists(name):
    term = GLOSSARY[name]
    sentence = read_aloud(explanations(USUAL)[name]["sentence"])
    assert len(re.findall(r"\.(?: |$)", sentence)) == 1 and "$" not in sentence
    later = untaught(at(term.lesson, term.step).view)
    assert not later & {used for used, _ in terms_in(sentence)}


def test_an_authors_lesson_with_a_built_in_name_shows_all_that_it_asks_for(tmp_path, monkeypatch):
    assert len(frame_of(at("margin", 4))["headline"]) == 4
    (tmp_path / "margin.toml").write_text('title = "Mine"\n[[step]]\ncontrols = ["figures"]')
    monkeypatch.setenv("SVM_PLAYGROUND_LESSONS", str(tmp_path))
    assert len(frame_of(at("margin", 1))["headline"]) == 7


def test_the_glossary_knows_the_order_of_the_lessons():
    assert tuple(lesson_files(BUILT_IN)) == COURSE
    assert load(lesson_files()[COURSE[0]]).title == "Telling penguins apart"


def test_every_figure_control_and_mark_of_the_playground_is_explained():
    frame = frame_of(linked("kernel=poly"))
    controls = [block for block in blocks_in(frame["controls"]) if block["kind"] != "row"]
    terms = [tile["term"] for tile in frame["headline"]]
    terms += [entry["term"] for entry in frame["drawing"]["key"] if entry["is_layer"]]
    terms += [
        block["terms"][name]
        for block in controls
        for name in (block["label"], *block.get("options", {}).values())
    ]
    assert len(terms) > 30 and set(terms) <= GLOSSARY.keys()


@pytest.mark.parametrize(
    ("query", "terms"),
    [
        (
            "classes=3",
            {"SVMs": "svms", "Strategy": "strategy", "One against the rest": "ovr"},
        ),
        ("task=nu", {"With slack": "slack", "Equivalent C": "equivalent", "ν": "nu", "ν-SVM": "nu"}),
        ("task=one-class", {"Outliers": "outlier", "Test outliers": "outlier", "Region": "one-class"}),
        ("task=regression", {"Train error": "rms", "Test error": "rms", "In the tube": "tube", "ε": "tube"}),
    ],
)
def test_each_task_explains_its_figures_controls_and_marks(query, terms):
    frame = frame_of(linked(query))
    found = {tile["label"]: tile["term"] for tile in frame["headline"]}
    found |= {entry["name"]: entry["term"] for entry in frame["drawing"]["key"] if entry["is_layer"]}
    assert all(found.values())
    for block in blocks_in(frame["controls"]):
        found |= block.get("terms", {})
    assert terms.items() <= found.items()


@pytest.mark.parametrize(
    ("name", "number", "step"),
    [case for case in STEPS if case.values[0] in COURSE[: COURSE.index("classes")]],
)
def test_the_other_tasks_take_nothing_from_a_lesson_on_two_classes_and_add_nothing(name, number, step):
    later = untaught(at("rivals", 4).view)
    for scene in moments(name, number, step):
        frame = frame_of(scene.with_view(gradual=False))
        assert not later & {term for text in texts_in(frame) for term, _ in terms_in(text)}
        assert not {block.get("key") for block in blocks_in(frame["controls"])} & {
            s.name for s in TASK_SETTINGS
        }


@pytest.mark.parametrize("view", [view for view in VIEWS if view not in ("race", "contents")])
@pytest.mark.parametrize("signs", [[-1, -1, 1, 1], [1, 1, 1, 1], [-1, -1, -1, -1]])
def test_a_users_names_are_neither_typeset_nor_renamed(view, signs):
    names = ("$α_1$ b", "$b$ margin")
    scene = uploaded(np.array([[0, 0], [1, 0], [3, 0], [4, 1]]), signs, names, names)
    frame = typeset_frame_of(scene.with_settings(view=view, caption=names[0], Cs=(1.0,), **OTHER))
    assert frame["story"][0]["text"] == names[0] and frame["axisNames"] == list(names)
    written = json.dumps(frame, ensure_ascii=False)
    assert (
        "λ_1" not in written
        and "$β₀$" not in written
        and '"data-term": "margin"}, "margin"], " (+1)' not in written
    )
    if view == "board" and len(set(signs)) == 1:
        assert names[signs[0] < 0] in frame["sentence"]


def test_sigma_sets_gamma_and_the_link_carries_the_notation():
    scene = apply_action(
        linked("kernel=rbf&rbf_symbol=sigma"), {"type": "type", "name": "sigma", "text": "0,5"}
    )
    assert scene.model.gamma == 2 and write_link(scene).params["rbf_symbol"] == "sigma"
    frame = frame_of(scene)
    (slider,) = (block for block in blocks_in(frame["controls"], "slider") if block["key"] == "sigma")
    assert slider["main"]["entry"]["shown"] == "0.5" and frame["formula"][1].endswith("/(2·0.5^2))")
    assert apply_action(scene, {"type": "type", "name": "sigmas", "text": "0.5, 1"}).view.gammas == (0.5, 2)
    with pytest.raises(InputError, match="keeps “γ”"):
        apply_action(scene.with_view(hide=("gamma",)), {"type": "set", "name": "sigma", "value": 3})
    assert "γ" in "".join(texts_in(frame_of(scene.with_model(kernel="poly"))["controls"]))


def test_the_notation_lasts_through_a_lesson_and_its_link():
    session = Session({"view": "contents", "dual_symbol": "lambda"})
    session.perform({"type": "open", "query": "lesson=kkt"})
    session.perform({"type": "turn", "lesson": "kkt", "step": 2})
    assert step_link(session.visit.scene) == "lesson=kkt&step=2&dual_symbol=lambda"
    assert read_address({"lesson": "kkt", "step": "2", "dual_symbol": "lambda"})[0] == session.visit.scene
    assert session.update()["glossary"] == explanations(Notation("λ"))


@pytest.mark.parametrize("label", ["Worksheet", "Answer key"])
def test_a_worksheet_keeps_to_the_notation(label):
    page = downloaded(linked("data=six-points&kernel=rbf&gamma=2").with_settings(**OTHER), label)["text"]
    words = re.sub(r"<style>.*?</style>|<[^>]*>", "", page, flags=re.DOTALL)
    assert "σ = 0.5" in words and "λ" in words and "β₀" in words and not re.search(r"α|γ|\bb\b", words)
