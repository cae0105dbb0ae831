"""A large file on the static site, which reads it between the page's other work."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import sidebar, upload

pytestmark = pytest.mark.site


def test_a_reading_is_shown_and_stopped_and_the_next_file_is_read(new_board, site, tmp_path):
    (long := tmp_path / "<b>long.csv").write_bytes(b"1,2,a\n3,4,b\n" * 1_500_000)
    board = new_board().open(f"{site.url}/?data=xor")
    reading, before = board.page.get_by_test_id("reading"), board.headline()
    upload(board, ("header.csv", b"a,b,label\n"))
    expect(warning := sidebar(board).get_by_text("no rows of data")).to_be_visible()
    upload(board, long)
    expect(reading.get_by_role("status")).to_have_text("Reading “<b>long.csv”")
    assert not warning.is_visible()
    reading.get_by_role("button", name="Stop").click()
    expect(sidebar(board).get_by_text("You stopped the reading of “<b>long.csv”")).to_be_visible()
    expect(reading).to_be_hidden()
    assert board.headline() == before
    upload(board, ("small.csv", b"a,b,label\n0,0,no\n0,1,no\n3,0,yes\n3,1,yes\n"))
    expect(sidebar(board)).to_contain_text("2 no (−1) and 2 yes (+1)")
