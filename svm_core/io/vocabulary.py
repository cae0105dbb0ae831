"""What the name of a column suggests about its role."""

import re


def _set_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


LABEL_WORDS = _set_of(
    "label labels class classes target species outcome diagnosis survived variety "
    "classe klasse clase etiqueta étiquette espèce especie"
)
GROUP_WORDS = _set_of(
    "result category group type kind status response cluster decision "
    "résultat resultado ergebnis gruppe groupe grupo"
)
TARGET_WORDS = _set_of(
    "target response output outcome label price cost sales salary charges revenue profit "
    "yield quality strength mpg medv progression preis prix precio"
)
# These form classes too, but are seldom what a table is about.
BACKGROUND_WORDS = _set_of(
    "sex gender island comment comments note notes remark remarks split fold set batch predicted"
)
TIME_WORDS = _set_of("year yr date month timestamp jahr année año datum")
SET_WORDS = _set_of("set split subset dataset partition fold usage")

TRAINING = "training"
HELD_PARTS = ("validation", "test")
_PART = re.compile(
    r"(?P<training>train(?:ing)?)|(?P<validation>val(?:id(?:ate|ation)?)?|dev)"
    r"|(?P<test>test(?:ing)?|h[eo]ld[ _-]?out|eval(?:uation)?)"
)

# Classes whose names say their side. The board draws −1 in orange and +1 in blue.
SIDES = {"+": 1, "blue": 1, "-": -1, "−": -1, "–": -1, "orange": -1}

_NO_NAME = re.compile(r"(?:[vxa]|col|column|var|feature|att|attr)?[ _]?\d*", re.IGNORECASE)
_ID_WORDS = _set_of("id rowid rownames idx unnamed uuid")
_ID_NAMES = _set_of(
    "index row names no nr num number n° obs observation sample case subject serial key "
    "student patient participant customer user"
)
_WORD = re.compile(r"[^\W\d_]+°?")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def words(name: str) -> list[str]:
    return _WORD.findall(_CAMEL_HUMP.sub(" ", name).lower())


def part_called(cell: str) -> str:
    """The part of a data set that "Train" or "test set" stands for; empty for any other text."""
    match = _PART.fullmatch(re.sub(r"[ _-]?(set|data)$", "", cell.lower().strip(" .")))
    return (match and match.lastgroup) or ""


def part_in(name: str) -> str:
    """The part of a data set that a name such as "Xval" or "y_test" mentions, if any."""
    match = _PART.search(name.lower())
    return (match and match.lastgroup) or ""


def without_part(name: str) -> str:
    """What "X_train" and "Xval" have in common."""
    return re.sub(r"[\W_]", "", _PART.sub("", name.lower()))


def says_nothing(name: str) -> bool:
    """True of no name, and of those that programs make up, such as "V1"."""
    return _NO_NAME.fullmatch(name) is not None and name.lower() not in ("x", "v", "a")


def names_an_id(name: str) -> bool:
    """True of "PassengerId", "#" and "Sample Number"; not of "refractive index" or "number of rooms"."""
    parts = words(name)
    if name.endswith("#") or not _ID_WORDS.isdisjoint(parts):
        return True
    if not parts or any(map(str.isdigit, name)):
        return False
    return _ID_NAMES.issuperset(parts) or parts[-1] in ("no", "nr", "number")
