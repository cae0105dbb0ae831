"""Open the text formats that declare their own structure: JSON, JSON Lines and Weka's ARFF."""

import json
import re
from collections.abc import Iterator

from svm_core.errors import InputError
from svm_core.io.delimited import is_bracketed
from svm_core.io.grid import Body, Source, collect_rows
from svm_core.io.nested import find_tables
from svm_core.io.wording import quoted, refusing_damage

_JSON = re.compile(r'\s*+(\{\s*+["}]|\[\s*+[\[\]{])')
_NEXT_RECORD = re.compile(r"\}[ \t]*+\n\s*+\{")
_ARFF = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\s*@attribute\s+('(?:\\.|[^'\\])*'|"[^"]*"|[^\s{]+)\s*(\{.*\})?""", re.IGNORECASE)
_KEYWORD = re.compile(r"\s*@(?:(relation)|inputs?|outputs?)\b", re.IGNORECASE)
_SPARSE_ROW = re.compile(r"^[ \t]*+\{", re.MULTILINE)


def open_json(text: str) -> Source | None:
    """None for other text, which includes rows in brackets that only look like JSON."""
    if not _JSON.match(text):
        return None
    starts_with_record = text.lstrip().startswith("{")
    with refusing_damage("JSON file"):
        try:
            if starts_with_record and _NEXT_RECORD.search(text):  # JSON Lines
                text = "[" + _NEXT_RECORD.sub(lambda gap: "}," + gap[0][1:], text) + "]"
            tree = json.loads(text)
        except json.JSONDecodeError as error:
            if not starts_with_record and is_bracketed(text) and text.count("[") == text.count("]"):
                return None
            raise InputError(f"The JSON file is damaged or cut off at line {error.lineno}.") from error
    if isinstance(tree, dict) and tree.get("format") == "svm-playground-scene":
        raise InputError(
            "This is a scene file of SVM Playground, not a table. Use “Open a scene file” for it."
        )
    return find_tables(tree)


def is_arff(text: str) -> bool:
    return _ARFF.match(text) is not None


def read_arff(text: str) -> Body:
    import arff

    number, line = 0, ""
    sparse = _SPARSE_ROW.search(text)

    def lines() -> Iterator[str]:
        # The library knows no dates, and rounds "integer" columns, so it is asked for text. Only sparse
        # rows need an attribute's list of values: an absent one is the first.
        nonlocal number, line
        for number, line in enumerate(text.split("\n"), 1):  # noqa: B007
            if attribute := _ATTRIBUTE.match(line):
                yield f"@attribute {attribute[1]} {(sparse and attribute[2]) or 'string'}"
            elif keyword := _KEYWORD.match(line):
                yield "@relation data" if keyword[1] else ""
            elif sparse or "'" in line or '"' in line:
                yield line.strip()
            else:  # Weka also allows a comment after a row, and spaces in place of commas
                row = line.partition("%")[0].strip().removesuffix(",")
                yield row if "," in row else ",".join(row.split())

    with refusing_damage("ARFF file"):
        try:
            found = arff.load(lines(), return_type=arff.DENSE_GEN)
            grid = collect_rows((number, [cell or "" for cell in row]) for row in found["data"])
        except arff.ArffException as error:
            raise InputError(
                f"Line {number} of the ARFF file, {quoted(line)}, does not fit its list of attributes. "
                "The file may be damaged or cut off."
            ) from error
    return Body([name for name, _ in found["attributes"]], grid.cells.T.tolist(), grid.lines, [])
