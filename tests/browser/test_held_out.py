"""The user's own held-out points, and data with one feature, from the file to a reload."""

from playwright.sync_api import expect

from tests.browser.steps import addressed_points, choose_tile, paste, pick, send_file, sidebar, upload
from tests.data.formats import X, Y, mat

TRAINING = "a,b,c,label\n" + "".join(
    f"{k % 7}.5,{k % 5 + 9 * (k % 2)}.5,{k % 3 + 9 * (k % 2)}.25,{'pq'[k % 2]}\n" for k in range(40)
)
# The last point is on the wrong side in b, and on the right side in c.
TEST = "label,c,b,a\np,1,1,1\nq,11,11,2\nq,10,12,3\np,1,12,4\n"


def test_a_test_file_from_its_upload_to_its_removal(visit):
    board = visit()
    panel, accuracy = sidebar(board), board.figure("Test accuracy")
    expect(panel.get_by_text("Add a test file")).to_be_hidden()
    upload(board, ("train.csv", TRAINING.encode()))
    expect(panel).to_contain_text("Test share")
    expect(panel).to_contain_text("Add a test file")
    board.settle()
    send_file(board, "test", ("wrong.csv", b"a,z,label\n1,2,p\n"))
    expect(panel.get_by_role("alert")).to_contain_text("no column “b” in the test file “wrong.csv”")
    board.settle()

    send_file(board, "test", ("test.csv", TEST.encode()))
    expect(panel).to_contain_text("Held out from training: 4 points, from the test file “test.csv”")
    expect(accuracy).to_have_text("75%")
    expect(panel).not_to_contain_text("Test share")
    board.settle()
    board.open(board.page.url)
    pick(board, "Up", "c")
    expect(accuracy).to_have_text("100%")

    panel.get_by_role("button", name="Remove the test file").click()
    expect(panel).to_contain_text("Test share")
    assert len(addressed_points(board)) == 40
    board.button("Undo").click()
    expect(panel).to_contain_text("test.csv")
    upload(board, ("again.csv", TRAINING.encode()))
    expect(panel).to_contain_text("Source: again.csv")
    expect(panel).not_to_contain_text("test.csv")


def test_a_matlab_files_validation_and_test_sets_then_a_set_column(visit):
    board = visit()
    upload(board, ("ex.mat", mat(X=X, y=Y, Xval=X[:6] + 0.1, yval=Y[:6], Xtest=X + 0.1, ytest=-Y)))
    expect(sidebar(board)).to_contain_text("6 points, from “Xval”")
    expect(board.figure("Test accuracy")).to_have_text("100%")
    pick(board, "Held out", "The test set")
    expect(board.figure("Test accuracy")).to_have_text("0%")
    paste(board, "u v class Set\n0 0 a Train\n1 0 a Train\n4 4 b Train\n0 1 a Test\n1 1 b Test\n")
    expect(sidebar(board)).to_contain_text("2 points, from the test rows of the column “Set”")
    expect(board.figure("Test accuracy")).to_have_text("50%")


def test_a_number_line_from_a_tile_a_table_and_a_sample(visit):
    board = visit()
    choose_tile(board, "Number line")
    sidebar(board).get_by_role("button", name="Clear the line").click()
    assert len(addressed_points(board)) == 0
    board.button("Undo").click()
    assert len(addressed_points(board)) == 7

    paste(board, "x,label\n-1,+\n0,-\n1,+\n")
    expect(sidebar(board)).to_contain_text("Source: Pasted text")
    board.settle()
    board.open(board.page.url)
    assert addressed_points(board).tolist() == [[-1, 0, 1], [0, 0, -1], [1, 0, 1]]

    choose_tile(board, "Penguins")
    pick(board, "Up", "None")
    assert not addressed_points(board)[:, 1].any()
    pick(board, "Up", "body_mass_g")
    assert addressed_points(board)[:, 1].all()
