"""The manual's examples and links work."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from scripts.harness import ROOT
from svm_playground.lessons.course import read_address
from svm_playground.lessons.lesson import read_lesson
from svm_playground.lessons.review import step_mistakes

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)[1]


@pytest.mark.parametrize("page", ["README.md", "docs/api.md", "docs/estimators.md"])
def test_the_python_example_prints_what_it_says(page, capsys):
    code = example(page, "python")
    exec(code, {})
    assert capsys.readouterr().out.strip() == code.rpartition("#")[2].strip()


def test_the_example_lesson_keeps_its_claims():
    steps = read_lesson(example("docs/lessons.md", "toml").encode()).steps
    assert len(steps) == 2
    for step in steps:
        assert list(step_mistakes(step)) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in map(urlsplit, re.findall(r"\]\((.*?)\)", page.read_text(encoding="utf-8"))):
        if link.hostname == "localhost":
            assert read_address(dict(parse_qsl(link.query)))[1] == []
        elif not link.hostname:
            assert (page.parent / link.path).exists(), link.path
