import math

import numpy as np
import pytest

from svm_core import InputError
from svm_playground.formulas import read_features, read_formula, read_kernel, read_number, read_numbers
from svm_playground.formulas.writing import written
from svm_playground.scene.rbf_width import SETTABLE
from tests.scenes import linked, opened

ROOT = math.sqrt(2)
NUMBERS = {
    **{"1/3": 1 / 3, "2^-5": 1 / 32, "2⁻⁵": 1 / 32, "2**-5": 1 / 32, "2^{-5}": 1 / 32, "1e-3": 0.001},
    **{"sqrt(2)": ROOT, "√2/4": ROOT / 4, "2√2": 2 * ROOT, "1/√2": 1 / ROOT, "SQRT 2": ROOT, "½": 0.5},
    **{"Pi": math.pi, "2π": 2 * math.pi, "2e": 2 * math.e, "−2×3·4": -24, "-2²": -4, "2^3^2": 512},
    **{"3×10⁻¹": 0.3, "10^-6": 1e-6, "2(1+2)": 6, "|-3|": 3, "||-3|-5|": 2, "max(1, 5, 2)": 5},
    **{"ln(e)": 1, "log2(8)": 3, "2,5": 2.5, "−0,001": -0.001},
}


@pytest.mark.parametrize("text", NUMBERS)
def test_a_number(text):
    assert read_number(text) == NUMBERS[text]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("(2.5, 1/3)", (2.5, 1 / 3)),
        ("-2 2", (-2, 2)),
        ("1 -2", (1, -2)),
        ("1 - 2", (-1,)),
        ("2,5; 1", (2.5, 1)),
        ("(1)/(2) 3", (0.5, 3)),
        ("[1,max(2,3)]", (1, 3)),
        (" ", ()),
    ],
)
def test_several_numbers(text, numbers):
    assert read_numbers(text) == numbers


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("9^9^9", "A power can be from −100 to 100. Look at ► in “9^►9^9”"),
        ("(9^99)^99", "too large"),
        ("1/(1-1)", "divides by 0"),
        ("sqrt(-1)", "not a real number"),
        ("2 3", "“2 ►3”"),
        ("2(x1 + 1", "never closed. Look at ► in “2►(x1 + 1”"),
        ("x1)", "closes nothing"),
        ("x1 + * 2", "“x1 + ►* 2”"),
        ("x1 +", "missing at the end"),
        ("x1 + sigma", "“sigma” is not known here"),
        ("x3", "“x3” is not known here. Use x1, x2"),
        ("sin x1", "needs brackets"),
        ("min(x1)", "takes two values"),
        ("x1 $ 2", "“$” has no meaning"),
        ("x1.real", "not known"),
        ("__import__('os')", "no meaning"),
        ("1 = 2 = 3", "An = cannot stand"),
        ("1+" * 100 + "1", "up to 200 characters"),
        ("(" * 90 + "1" + ")" * 90, "40 deep"),
        ("-" * 190 + "1", "40 operations deep"),
    ],
)
def test_a_mistake_is_pointed_at(text, words):
    with pytest.raises(InputError) as refusal:
        read_formula(text)
    assert words in str(refusal.value)


@pytest.mark.parametrize("text", ["−x₁ + x₂ + 0.2 = 0", "X_2 = x_1 - 1/5", "y = x - .2", "f(x) = -x1+x2+0.2"])
def test_an_equation_is_its_left_side_minus_its_right(text):
    assert read_formula(text)(x1=[1, 2], x2=3) == pytest.approx([2.2, 1.2])


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("φ(x) = (x₂² − 2x₁ − 1, x₁² − 2x₂ + 1)", "x₂² − 2x₁ − 1, x₁² − 2x₂ + 1"),
        ("phi(x1, x2) = [x1^2, sqrt(2)x1x2, 2(x1+1)]", "x₁², √2 x₁x₂, 2(x₁ + 1)"),
        ("(x, x²)", "x₁, x₁²"),
        ("x, |x|", "x₁, |x₁|"),
        ("x, y, x*x + y*y", "x₁, x₂, x₁x₁ + x₂x₂"),
        ("x1, x2, |x|", "x₁, x₂, ‖x‖"),
        ("(x, ‖x‖²)", "x₁, x₂, ‖x‖²"),
    ],
)
def test_features(text, features):
    assert ", ".join(map(written, read_features(text))) == features


KERNELS = {
    **dict.fromkeys(["x.z", "x·z", "<x,z>", "⟨x, y⟩", "x^T z", "xᵀx′", "x'z", "x.T @ z", "x1z1 + x₂z₂"], 13),
    **dict.fromkeys(["||x-z||^2", "‖x − z‖²", "‖x − z‖₂²", "(x-z)^2", "norm(x-z)^2", "(x-z).(x-z)"], 13),
    **{"k = (1 + x·z)²": 196, "K(x,y) = (1+xy)^2": 196, "‖x − z‖₁": 5, "||x-z||_1": 5, "|x||z|": 170**0.5},
    **{"tanh(x.z/13 - 1)": 0, "exp(-|x/2 - z/2|^2)": math.exp(-13 / 4), "min(x, z)": 1},
}


@pytest.mark.parametrize("text", KERNELS)
def test_a_kernel(text):
    values = {"x": [1, 2], "x1": 1, "x2": 2, "z": [3, 5], "z1": 3, "z2": 5}
    assert read_kernel(text)[0](**values) == pytest.approx(KERNELS[text])


HSU_C, HSU_GAMMA = 2.0 ** np.arange(-5, 16, 2), 2.0 ** np.arange(-15, 4, 2)
LISTS = {
    **dict.fromkeys(["2^-5..2^15", "2^-5, 2^-3, ..., 2^15", "C = 2⁻⁵, 2⁻³, … 2¹⁵"], HSU_C),
    **dict.fromkeys(["2^-15..2^3", "2⁻¹⁵, … 2³", "2^3, 2^1, ..., 2^-15"], HSU_GAMMA),
    **dict.fromkeys(["10^-3..10^3", "0.001..1000"], (0.001, 0.01, 0.1, 1, 10, 100, 1000)),
    **dict.fromkeys(["0.01, 0.03, ..., 30", "0.01..30"], (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)),
    **dict.fromkeys(["1..5", "1, 2, ..., 5", "1, 2 3;4,5", "1, 2..5"], (1, 2, 3, 4, 5)),
    **{"2^0..2^3": (1, 2, 4, 8), "1, 10, ..., 100": (1, 10, 100), "1, 2, 5, …, 20": (1, 2, 5, 10, 20)},
    **{"{0.1, 0.2, …, 0.4}": (0.1, 0.2, 0.3, 0.4), "1/2, max(1, 2), 2 ^ 3": (0.5, 2, 8), "": ()},
}


@pytest.mark.parametrize("text", LISTS)
def test_a_list_with_a_range(text):
    setting = SETTABLE["gammas"]
    values = setting.read_typed(text)
    assert values == tuple(LISTS[text]) == setting.parse(setting.write(values))


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("Cs", "1..999999", "the limit is 15, not 999,999"),
        ("Cs", "2^-19..2^19", "the limit is 15, not 20"),
        ("Cs", "1, 4, ..., 6", "No simple rule"),
        ("Cs", "1..", "both of its ends"),
        ("Cs", "1..2..3", "one range"),
        ("degrees", "1, 1.5, ..., 3", "whole number"),
        ("C", "2^30", "Type a number from"),
        ("C", "1/(2", "“1/►(2”"),
        ("C", "1,000", "without commas"),
        ("phi", ",".join("x" * 21), "up to 20 features"),
        ("k_text", "x.z + c", "“c” is not known"),
    ],
)
def test_a_field_refuses(name, text, words):
    with pytest.raises(InputError) as refusal:
        SETTABLE[name].read_typed(text)
    assert words in str(refusal.value)


def test_a_link_takes_formulas_and_refuses_bad_ones():
    scene = linked("C=1/3&gamma=2^-5&n=2^6")
    assert (scene.model.C, scene.model.gamma, scene.data.n) == (1 / 3, 1 / 32, 64)
    scene, notices = opened("phi=x1,x9&C=2,5")
    assert scene.model == linked("v=1").model
    assert "“x1,►x9”" in notices[0] and "C must be" in notices[1]
