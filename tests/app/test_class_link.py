from xml.etree.ElementTree import fromstring

import pytest

from svm_playground.scene.link import brief, read_link, write_link
from svm_playground.session.class_link import embed_code, reach_warning
from tests.scenes import drawn, linked


@pytest.mark.parametrize(
    "scene",
    [
        linked(""),
        linked("data=penguins&gamma=1&standardise=1&hide=data&caption=a%26b"),
        drawn([(0, 0, 1), (1, 2, -1)], "layers="),
    ],
)
def test_a_brief_link_opens_the_same_scene(scene):
    link = write_link(scene)
    assert read_link(brief(link).params) == (scene, []) and len(brief(link).query) < len(link.query) - 100


@pytest.mark.parametrize(
    ("address", "listening_on", "words"),
    [
        ("http://127.0.0.1:8501/", "127.0.0.1", "--host 0.0.0.0"),
        ("http://[::1]:8501/", "localhost", "--host 0.0.0.0"),
        ("http://localhost:8501/", "0.0.0.0", "means that device"),
        ("laptop", "0.0.0.0", "must be like"),
        ("http://laptop:port/", "0.0.0.0", "must be like"),
    ],
)
def test_a_link_that_others_cannot_open_is_explained(address, listening_on, words):
    assert words in reach_warning(address, listening_on)


def test_behind_a_proxy_there_is_no_warning():
    assert reach_warning("https://example.org/svm/", "127.0.0.1") == ""


@pytest.mark.parametrize("name", ["embed", "Embed"])
def test_embed_is_no_part_of_the_scene(name):
    assert read_link({"data": "moons", name: "1"}) == (linked("data=moons"), [])


def test_what_was_typed_stays_text_in_the_embed_code():
    link, caption = 'https://example.org/"a"/?v=1&C=3', """"></iframe><b>C</b> &amp; 'γ'"""
    frame = fromstring(embed_code(link, caption))
    assert (frame.tag, len(frame)) == ("iframe", 0)
    assert frame.get("src") == f"{link}&embed=1"
    assert frame.get("title") == f"SVM Playground: {caption}"
    assert (frame.get("loading"), frame.get("allow")) == ("lazy", "clipboard-write")


@pytest.mark.parametrize(
    "link",
    ["", "laptop?v=1", "javascript://example.org/%0Aalert(1)?v=1", "data:text/html,a", "http://a:port/?v=1"],
)
def test_only_a_web_address_gets_embed_code(link):
    assert embed_code(link, "") == ""
