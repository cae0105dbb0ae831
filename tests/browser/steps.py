"""Steps that several browser tests share."""

import re
import time
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np

from svm_core.io.points import REST
from svm_playground.scene.link import KEPT, read_link
from svm_playground.scene.points import points_of
from svm_playground.scene.settings import DATA_SETS
from svm_playground.session.records import read_record

SIX = "data=six-points&C=100"
MINE = ("mine.csv", b"secret,b,label\n0,0,no\n1,0,no\n3,0,yes\n4,1,yes\n")
SIDEBAR = ":is([data-testid=stSidebar], [data-testid=sidebar])"
GALLERY = ":is([class*=st-key-gallery], [data-look=gallery])"
CHARTS_BELOW = "[data-testid=stPlotlyChart], #below .svm-chart"
NARROWED = re.compile(r"1\.4[0-3]")


def is_site(board):
    return board.page.get_by_test_id("site").count() > 0


def addressed_scene(board):
    """The scene that a reload would give: the address, and what the browser keeps for it."""
    board.settle()
    params = dict(parse_qsl(urlsplit(board.page.url).query, keep_blank_values=True))
    record = KEPT in params and board.page.evaluate(
        """async (id) => {
          const folder = document.documentElement.dataset.assets?.replace(/^[./]+/, '') ?? '_playground';
          return (await import(new URL(`${folder}/web/sharing/database.js`, location))).readRecord(id);
        }""",
        params[KEPT],
    )
    scene, notices = read_link(params, read_record(record)[0] if record else None)
    assert notices == [], (notices, params)
    return scene


def addressed_points(board):
    points = points_of(addressed_scene(board).data)
    return np.column_stack([points.X, points.signs])


def sidebar(board):
    return board.page.locator(SIDEBAR)


def send_file(board, where, file):
    if not isinstance(file, Path):
        file = {"name": file[0], "mimeType": "application/octet-stream", "buffer": file[1]}
    uploader = f":is([class*=st-key-uploader-{where}], [data-uploader={where}])"
    board.page.locator(f"{uploader} input[type=file]").set_input_files(file)


def upload(board, file):
    send_file(board, "table", file)


def paste(board, rows):
    sidebar(board).get_by_role("button", name="Paste").click()
    board.page.get_by_label("Rows from a spreadsheet").fill(rows)
    board.page.get_by_role("button", name="Use these rows").click()


def open_scene_file(board, content):
    send_file(board, "scene", ("scene.json", content))


def choose_tile(board, title):
    sidebar(board).get_by_role("button", name=title, exact=True).click()
    board.settle()


def disagreements(board):
    """Where the sidebar or the board says something other than the Scene."""
    scene = addressed_scene(board)
    data, points = scene.data, points_of(scene.data)
    shown = board.page.evaluate(
        """([sidebar, gallery]) => {
          const all = (selector) => [...document.querySelectorAll(`${sidebar} ${selector}`)];
          const name = (field) => field.ariaLabel ?? field.labels[0]?.textContent;
          const value = (field) =>
            field.type === 'checkbox' ? field.checked : (field.selectedOptions?.[0].text ?? field.value);
          const fields = all(':is(input, select)').map((field) => [name(field), value(field)]);
          const chosen = all(`${gallery} :is([kind=primary], [aria-pressed=true])`);
          const tiles = chosen.map((tile) => tile.textContent);
          return all(gallery).length ? { ...Object.fromEntries(fields), tiles } : {};
        }""",
        [SIDEBAR, GALLERY],
    )
    negative, positive = points.class_names if data.class_count == 2 else (None, None)
    wanted = {
        "tiles": ["Drawing"] * bool(len(points)) if data.data == "blank" else [DATA_SETS[data.data]],
        "Points": str(data.n),
        "Seed": str(data.seed),
        "Noise": f"{data.noise:g}",
        "Share of class +1": f"{data.balance:g}",
        "Test share": f"{data.test:g}",
        "Standardise": scene.model.standardise,
        "Put my data in the link": scene.view.share,
        "Across": points.axis_names[0],
        "Up": points.axis_names[1] or "None",
        "Target": points.axis_names[1] or "None",
        "Classes": str(data.classes),
        "Use more columns": data.all_columns,
        "Class −1": "All the rest" if negative == REST else negative,
        "Class +1": positive,
    }
    is_unfolded = sidebar(board).locator("details[open] > summary", has_text="More data").count() > 0
    needed = {
        *["Standardise"] * is_unfolded,
        *["Across", *["Class +1"] * bool(positive)] * bool(data.columns),
    }
    assert not shown or needed <= shown.keys(), shown
    faults = {name: (shown[name], value) for name, value in wanted.items() if shown.get(name, value) != value}
    if board.surface.is_visible() and not all(
        name in board.root.text_content() for name in points.axis_names
    ):
        faults["axes"] = points.axis_names
    return faults


def pick(board, label, option):
    picker = sidebar(board).get_by_role("combobox", name=label)
    if is_site(board):
        picker.select_option(label=option)
    else:
        # A scroll closes the list, and its event would come after the click.
        picker.scroll_into_view_if_needed()
        board.settle()
        picker.click()
        board.page.get_by_role("option", name=option, exact=True).click()
    board.settle()


def touch(board, *steps, rest=0):
    """One gesture, from a list of fingers for each 60th of a second. They lift after `rest` seconds."""
    screen = board.page.context.new_cdp_session(board.page)
    start = time.time() - len(steps) / 60 - rest

    def send(kind, fingers, seconds):
        points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)]
        event = {"type": kind, "touchPoints": points, "timestamp": start + seconds}
        screen.send("Input.dispatchTouchEvent", event)

    for k, fingers in enumerate(steps):
        send("touchMove" if k else "touchStart", fingers, k / 60)
    send("touchEnd", [], len(steps) / 60 + rest)


def colour_at(board, x, y):
    """(red, green, blue) of the picture at a position in the data's units."""
    return board.root.get_by_test_id("picture").evaluate(
        """(canvas, [x, y]) => {
          const box = canvas.getBoundingClientRect();
          return [...canvas.getContext('2d').getImageData(x - box.x, y - box.y, 1, 1).data].slice(0, 3);
        }""",
        board.pixel(x, y),
    )


def count_runs(board):
    """Returns a function that gives the number of the host's runs since this call."""
    board.page.evaluate(
        """() => {
          const app = document.querySelector('[data-testid=stApp], [data-testid=site]');
          const name = app.dataset.state ? 'data-state' : 'data-test-script-state';
          window.runs = 0;
          const count = () => (window.runs += /notRunning|idle/.test(app.getAttribute(name)));
          new MutationObserver(count).observe(app, { attributeFilter: [name] });
        }"""
    )
    return lambda: board.page.evaluate("window.runs")
