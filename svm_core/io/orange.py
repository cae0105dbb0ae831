"""Read the header of Orange's .tab files: a line of names, one of types, and one of roles."""

import re

from svm_core.io.grid import Body, Grid
from svm_core.io.wording import quoted_list

_TYPE = re.compile(r"[cdst]|continuous|discrete|string|text|time|numeric")
_ROLE = re.compile(r"|[cmiw]|(class|meta|ignore|weight)\b.*|\w+=.*")


def read_orange(grid: Grid) -> Body | None:
    """None for any other table."""
    first = int((grid.lines <= 3).sum())  # a line of no roles is blank
    if grid.lines[:2].tolist() != [1, 2] or first == len(grid.lines):
        return None
    names, types = grid.cells[:2].tolist()
    roles = grid.cells[2].tolist() if first == 3 else [""] * len(names)
    # The type of a column of classes may be their list.
    known = [_TYPE.fullmatch(kind) for kind in types if " " not in kind]
    if len(known) < 2 or not all(known) or not all(map(_ROLE.fullmatch, roles)):
        return None
    initials = ["" if "=" in role.partition(" ")[0] else role[:1] for role in roles]
    used = [at for at, initial in enumerate(initials) if initial in ("", "c")]
    unused = [name for name, initial in zip(names, initials, strict=True) if initial not in ("", "c")]
    notes = [f"The file marks {quoted_list(unused)} as not for learning."] if unused else []
    label = used.index(initials.index("c")) if "c" in initials else None
    columns = grid.cells[first:, used].T.tolist()
    return Body([names[at] for at in used], columns, grid.lines[first:], notes, grid.separator, label)
