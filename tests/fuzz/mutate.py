"""Small, seeded damage to bytes and to JSON values."""

import copy
import re

ODD_VALUES = [
    *(
        None,
        True,
        False,
        "",
        "x",
        "<b>$\\",
        "\ud800",
        "\0",
        "٣",
        "²",
        "9" * 5000,
        [],
        {},
        [[]],
        [0, 0],
        [1e300] * 4,
    ),
    *(0, 1, -1, 2, 0.5, 1e-9, 1e9, 1e-300, 1e100, 1e150, -1e308, 2**32, 10**400, float("inf"), float("nan")),
]
_ODD_BYTES = [
    *(str(value).encode(errors="surrogatepass") for value in ODD_VALUES),
    *(bytes([letter]) for letter in b",;\t \n\r\"'#:=&.-[]{}%\xff"),
    *(b"\xef\xbb\xbf", b"\xff\xfe", b"sep=", b"2024-02-30", b"1e999", b"1,5", b"[" * 3000),
]


def damaged_bytes(rng, content):
    content = bytearray(content)
    for _ in range(rng.choice([1, 1, 2, 4, 12])):
        start = rng.randrange(len(content) + 1)
        stop = start + rng.choice([0, 1, 3, 30, len(content)])
        if rng.random() < 0.5 and (word := re.compile(rb"[\w.]+").search(content, start)):
            start, stop = word.span()
        repeated = content[start:stop][:200] * rng.choice([2, 50])
        content[start:stop] = rng.choice([b"", rng.randbytes(1), repeated, *rng.sample(_ODD_BYTES, 3)])
    return bytes(content)


def overwritten_bytes(rng, content):
    """The length stays, so that a binary format's offsets still hold and its sizes and types go wrong."""
    content = bytearray(content)
    for _ in range(rng.choice([1, 2, 6]) if content else 0):
        content[rng.randrange(len(content))] = rng.choice([0, 1, 0x7F, 0xFF, rng.randrange(256)])
    return bytes(content)


def damaged_value(rng, value):
    """A copy with one part replaced, dropped or repeated."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return rng.choice(ODD_VALUES)
    value = copy.copy(value)
    key = rng.choice(list(value)) if isinstance(value, dict) else rng.randrange(len(value))
    if rng.random() < 0.1:
        del value[key]
    elif isinstance(value, list) and rng.random() < 0.1:
        value += [value[key]] * rng.choice([1, 500])
    else:
        value[key] = damaged_value(rng, value[key])
    return value
