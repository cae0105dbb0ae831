"""What the name of a column suggests about its role."""

import re

LABEL_WORDS = frozenset(
    "label labels class classes target species outcome diagnosis survived variety "
    "classe klasse clase etiqueta étiquette espèce especie".split()
)
GROUP_WORDS = frozenset(
    "result category group type kind status response cluster decision "
    "résultat resultado ergebnis gruppe groupe grupo".split()
)
# These form classes too, but are seldom what a table is about.
BACKGROUND_WORDS = frozenset(
    "sex gender island comment comments note notes remark remarks split fold set batch predicted".split()
)
TIME_WORDS = frozenset("year yr date month timestamp jahr année año datum".split())

_ID_WORDS = frozenset("id rowid rownames idx unnamed uuid".split())
_ID_NAMES = frozenset("index row no nr num number n° obs observation sample case subject serial key".split())
_WORD = re.compile(r"[^\W\d_]+°?")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def words(name: str) -> list[str]:
    return _WORD.findall(_CAMEL_HUMP.sub(" ", name).lower())


def names_an_id(name: str) -> bool:
    """True of "Id", "PassengerId", "#" and "Sample Number"; not of "refractive index" or "number of rooms"."""
    parts = words(name)
    if name.endswith("#") or not _ID_WORDS.isdisjoint(parts):
        return True
    if not parts or any(map(str.isdigit, name)):
        return False
    return _ID_NAMES.issuperset(parts) or parts[-1] in ("no", "nr", "number")
