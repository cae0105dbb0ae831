"""Read LIBSVM's sparse format: `label index:value index:value …`, where an absent value is 0."""

import re
from collections import Counter

import numpy as np

from svm_core.errors import InputError
from svm_core.io.grid import Body
from svm_core.io.limits import MAX_CELLS, MAX_LIBSVM_FEATURES, SAMPLE_ROWS
from svm_core.io.wording import lines_note, quoted

_LINE = re.compile(r"\s*+([^\s:]++)(?:\s++qid:\d++)?+((?:\s++[0-9]++:[^\s:]++)*+)\s*+")
# A row of a table that ends in a time of day, such as `a,1.5,2024-01-31 12:30`, would match the above.
_FIRST_PAIR = re.compile(r"\s*[^\s:,;|]+\s+(?:qid:\d+\s+)?[0-9]+:[^\s:,;|]+(?:,\d+)?(?:\s+[0-9]+:|\s*$)")
_LEADING_ZEROS = re.compile(r"(?<=\s)0+(?=[0-9]+:)")


def is_libsvm(text: str) -> bool:
    lines = (line.partition("#")[0] for line in text.split("\n", SAMPLE_ROWS)[:SAMPLE_ROWS])
    sample = [line for line in lines if len(line.split(maxsplit=1)) > 1 or "," in line or ";" in line]
    return 2 * sum(bool(_FIRST_PAIR.match(line)) for line in sample) >= max(len(sample), 1)


def read_libsvm(text: str) -> Body:
    labels: list[str] = []
    indices: list[str] = []
    values: list[str] = []
    lines, sizes, malformed = [], [], []
    all_lines = _LEADING_ZEROS.sub("", text).split("\n")
    for number, line in enumerate(all_lines, 1):
        line = line.partition("#")[0]
        if not line.strip():
            continue
        match = _LINE.fullmatch(line)
        parts = match[2].replace(":", " ").split() if match else []
        if match and 2 * len(set(parts[::2])) == len(parts):
            labels.append(match[1])
            indices += parts[::2]
            values += parts[1::2]
            lines.append(number)
            sizes.append(len(parts) // 2)
        elif number == len(all_lines):
            raise InputError(f"The file seems cut off: line {number} stops at {quoted(line.split()[-1])}.")
        else:
            malformed.append(number)
    notes = lines_note(malformed, "left out: not of the form “label index:value …”, with each index once")
    if not lines:
        raise InputError(f"No line of this LIBSVM file could be read. {' '.join(notes)}")

    # Indices stay text and only those in use get a column, so that a huge one costs nothing.
    uses = Counter(indices)
    room = min(MAX_LIBSVM_FEATURES, max(2, MAX_CELLS // len(lines)))
    kept = sorted((index for index, _ in uses.most_common(room)), key=lambda index: (len(index), index))
    if len(kept) < len(uses):
        notes.append(f"Only the {len(kept):,} most often given of the {len(uses):,} features are offered.")
    position = {index: column for column, index in enumerate(kept)}
    column_of = np.array([position.get(index, len(kept)) for index in indices], np.intp)
    dense = np.full((len(kept) + 1, len(lines)), "0", object)  # the extra row takes the features not kept
    dense[column_of, np.repeat(np.arange(len(lines)), sizes)] = np.array(values, object)
    names = ["label", *(f"feature {index}" for index in kept)]
    return Body(names, [labels, *dense[:-1].tolist()], np.array(lines, np.intp), notes, label=0)
