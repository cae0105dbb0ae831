"""Large files on a server, which reads them one at a time."""

from playwright.sync_api import expect

from tests.browser.steps import sidebar, upload

# Too large to be read at once, with few enough rows for a quick fit.
PADDED = (
    "padded.csv",
    b"a,b,c,note,label\n"
    + b"".join(
        b"%d,%d,%d,%d%s,%s\n" % (k, k % 7, k % 5, k, b"x" * 9_000, b"no" if k < 30 else b"yes")
        for k in range(60)
    ),
)


def test_a_file_waits_for_another_visitors_until_that_is_stopped(new_board, server, tmp_path):
    (long := tmp_path / "long.csv").write_bytes(b"1,2,a\n3,4,b\n" * 1_500_000)
    first, second = (new_board().open(f"{server.url}/?v=1") for _ in range(2))
    upload(first, long)
    expect(sidebar(first).get_by_role("status")).to_contain_text("Reading “long.csv”")
    upload(second, PADDED)
    expect(sidebar(second).get_by_role("status")).to_contain_text("in the queue, behind 1 other file")
    sidebar(first).get_by_role("button", name="Stop").click()
    expect(sidebar(first).get_by_role("alert")).to_contain_text("You stopped the reading of “long.csv”")
    expect(sidebar(second)).to_contain_text("30 no (−1) and 30 yes (+1)")
    expect(sidebar(second).get_by_role("status")).to_have_count(0)


def test_other_data_takes_the_place_of_a_file_that_is_still_being_read(new_board, server, tmp_path):
    (long := tmp_path / "long.csv").write_bytes(b"1,2,a\n3,4,b\n" * 1_500_000)
    board = new_board().open(f"{server.url}/?v=1")
    upload(board, ("header.csv", b"a,b,label\n"))
    expect(sidebar(board).get_by_role("alert")).to_contain_text("no rows")
    upload(board, long)
    expect(sidebar(board).get_by_role("status")).to_contain_text("Reading “long.csv”")
    assert sidebar(board).get_by_role("alert").count() == 0
    expect(board.page.get_by_role("button", name="Stop")).to_have_count(1)
    sidebar(board).get_by_role("button", name="Moons").click()
    expect(board.root).to_contain_text("“long.csv” was not read")
    expect(sidebar(board).get_by_role("status")).to_have_count(0)
    board.settle()
    assert "data=moons" in board.page.url
