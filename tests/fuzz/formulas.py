"""Seeded formulas, sound and damaged. What is accepted must mean the same when written out, and be drawn."""

import numpy as np

from svm_playground.formulas import read_features, read_kernel, read_numbers
from svm_playground.formulas.tree import FUNCTIONS
from svm_playground.formulas.writing import as_code, written
from svm_playground.scene.settings import SETTINGS
from svm_playground.typesetting import formula_mistakes
from tests.fuzz.mutate import damaged_bytes

NUMBERS = ["0", "1", "2", "3", "0.5", "1e-7", "99", "pi", "e", "½", "2⁻⁵", "1e20"]
IN_X = ["x1", "x₂", "X_1", "x", "‖x‖", "x·x"]
IN_X_AND_Z = [*IN_X[:3], "z1", "z₂", "x.z", "<x,z>", "xᵀz", "||x-z||^2", "‖x − z/2‖₁", "|2x+z|"]
_SHAPES = [
    *("{} + {}", "{}−{}", "({})({})", "{}×{}", "({})/({})", "{}/{}", "({})^({})", "({})^-2", "({})²", "-{}"),
    *("√{}", "√({})", "|{}|", "2{}", "min({}, {})", "max({},{})"),
    *(name + "({})" for name, (_, count) in FUNCTIONS.items() if count == 1),
]
_STRAYS = [*"()[]|‖<>,;=.^*/+-√²₁_' e\n", "..", "…", "sqrt", "9^9^9", "^T", "lambda", "1e999"]


def some_formula(rng, leaves, depth=3):
    if not depth or rng.random() < 0.2:
        return rng.choice(rng.choice([leaves, leaves, NUMBERS]))
    return rng.choice(_SHAPES).format(*(some_formula(rng, leaves, depth - 1) for _ in range(2)))


def maybe_damaged(rng, text):
    if rng.random() < 0.15:
        return damaged_bytes(rng, text.encode()).decode(errors="replace")
    for _ in range(rng.choice([0, 0, 0, 1, 3])):
        place = rng.randrange(len(text) + 1)
        text = text[:place] + rng.choice(["", *_STRAYS]) + text[place + rng.randrange(2) :]
    return text


def check_writing(formula):
    x, z = np.array([[0.7, -1.3], [1.9, 0.4]]), np.array([[0.2, 2.1], [1.1, -0.6]])
    values = {"x": x, "x1": x[0], "x2": x[1], "z": z, "z1": z[0], "z2": z[1]}
    wanted, text = formula(**values), written(formula)
    assert not list(formula_mistakes(f"${text}$"))
    with np.errstate(all="ignore"):
        # The test runs the generated code, as a student would. The playground never does.
        others = [eval(as_code(formula), {"np": np, **values})]
    others += [read_kernel(text)[0](**values)] if len(text) <= 200 else []
    # The sine of a huge number turns one rounding error into any value.
    if not any(name in text for name in ("sin(", "cos(", "tan(")):
        assert all(np.allclose(other, wanted, equal_nan=True) for other in others), text


def some_typed_settings(rng):
    if rng.random() < 0.5:
        text = maybe_damaged(rng, some_formula(rng, IN_X_AND_Z))
        settings, formulas = (
            {"kernel": "typed", "k_text": SETTINGS["k_text"].check(text)},
            read_kernel(text)[:1],
        )
    else:
        text = maybe_damaged(rng, ", ".join(some_formula(rng, IN_X, 2) for _ in range(rng.randint(1, 4))))
        settings, formulas = {"kernel": "features", "phi": SETTINGS["phi"].check(text)}, read_features(text)
    for formula in formulas:
        check_writing(formula)
    return settings


def typed_numbers(rng):
    first, second, last = (some_formula(rng, NUMBERS, rng.choice([0, 0, 2])) for _ in range(3))
    shapes = ["{0}..{2}", "2^{0}..2^{2}", "{0}, {1}, ..., {2}", "({0}, {1})", "{0} {1}; {2}", "{0}"]
    text = maybe_damaged(rng, rng.choice(shapes).format(first, second, last))
    read = rng.choice(
        [read_numbers, *(SETTINGS[name].read_typed for name in ("C", "Cs", "gammas", "degrees"))]
    )
    assert np.isfinite(read(text)).all()
