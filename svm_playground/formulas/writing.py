"""A Formula written out again, from its tree alone: for a reader, or as NumPy code."""

from svm_playground.formulas.tree import FUNCTIONS, Formula

_LOWERED = str.maketrans("012", "₀₁₂")
_RAISED = str.maketrans("-−0123456789", "⁻⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "dot": 2, "neg": 2, "^": 3, "square": 3, "sqrt": 3}
_AROUND = {"abs": "|{}|", "norm": "‖{}‖", "square": "‖{}‖²", "norm1": "‖{}‖₁"}
_OF_VECTORS = {
    "norm": "np.linalg.norm({}, axis=0)",
    "square": "np.square({}).sum(axis=0)",
    "norm1": "np.abs({}).sum(axis=0)",
}


def _number(value: float) -> str:
    return repr(value).removesuffix(".0")


def _bracketed(text: str, part: Formula, least: int) -> str:
    return f"({text})" if _BINDING.get(part.operation, 4) < least else text


def written(formula: Formula) -> str:
    """Such as x₂² − 2x₁ − 1. It reads back as the same formula, and can stand between $ signs."""
    operation, parts = formula.operation, formula.parts
    if not parts:
        return formula.name.translate(_LOWERED).replace("pi", "π") or _in_powers(formula.number)
    texts = [written(part) for part in parts]

    def inner(place: int, least: int) -> str:
        return _bracketed(texts[place], parts[place], least)

    match operation:
        case "+" | "-":
            second = f"({texts[1]})" if texts[1].startswith("−") else inner(1, 2)
            return f"{texts[0]} {operation.replace('-', '−')} {second}"
        case "neg":
            return f"−({texts[0]})" if texts[0].startswith("−") else f"−{inner(0, 2)}"
        case "*":
            first, second = inner(0, 3 if parts[0].operation == "/" else 2), inner(1, 3)
            needs_sign = second[0].isdigit() or second[0] == "e" or first[-1] in "|‖"
            needs_space = "√" in first[-4:] or second[:2].isalpha()
            return f"{first}{' × ' if needs_sign else ' ' * needs_space}{second}"
        case "/" | "dot":
            return f"{inner(0, 2)}{'/' if operation == '/' else '·'}{inner(1, 3)}"
        case "^":
            is_whole = texts[1].removeprefix("−").isdecimal()
            return inner(0, 4) + (texts[1].translate(_RAISED) if is_whole else f"^{{{texts[1]}}}")
        case "sqrt":
            return f"√({texts[0]})" if parts[0].parts else f"√{texts[0]}"
    return _AROUND.get(operation, operation + "({})").format(", ".join(texts))


def _in_powers(number: float) -> str:
    digits, _, power = _number(number).partition("e")
    return f"({digits} × 10{str(int(power)).translate(_RAISED)})" if power else digits


def as_code(formula: Formula) -> str:
    """Only our own names and the digits of numbers reach the code. A vector runs along its first axis."""
    operation, parts = formula.operation, formula.parts
    if not parts:
        return f"np.{formula.name}" if operation == "constant" else formula.name or repr(formula.number)
    texts = [as_code(part) for part in parts]
    match operation:
        case "+" | "-" | "*" | "/" | "^" | "dot":
            binding, sign = _BINDING[operation], {"^": "**", "dot": "*"}.get(operation, operation)
            first = _bracketed(texts[0], parts[0], binding + (operation == "^"))
            code = f"{first} {sign} {_bracketed(texts[1], parts[1], binding + 1)}"
            return f"({code}).sum(axis=0)" if operation == "dot" else code
        case "neg":
            return f"-{_bracketed(texts[0], parts[0], 2)}"
    return (_OF_VECTORS.get(operation) or f"np.{FUNCTIONS[operation][0]}({{}})").format(", ".join(texts))
