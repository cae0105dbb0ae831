"""Python's syntax tree, rebuilt as a Formula. Whatever is not listed here is refused."""

import ast
from collections.abc import Collection, Mapping
from functools import reduce

import numpy as np

from svm_core import InputError
from svm_playground.formulas.spelling import DEEPEST, Spelling
from svm_playground.formulas.tree import CONSTANTS, FUNCTIONS, Formula

HIGHEST_POWER = 100
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}


class VectorError(InputError):
    """A point stands where a number is needed, or the other way round."""


class Parser:
    """Reads the text from `start` on. `squares` lets v² mean v·v."""

    def __init__(
        self,
        text: str,
        names: Mapping[str, str],
        start: int = 0,
        vectors: Collection[str] = (),
        squares: bool = False,
    ) -> None:
        self._spelling, self._vectors, self._squares = Spelling(text, names), vectors, squares
        self._spelling.read(start)
        try:
            self._root = ast.parse(self._spelling.python, mode="eval").body
        except SyntaxError as error:
            raise self._spelling.mistake((error.offset or 1) - 1, "This cannot be read.") from None

    def several(self) -> tuple[Formula, ...]:
        return tuple(map(self._built, self._root.elts if isinstance(self._root, ast.Tuple) else [self._root]))

    def one(self) -> Formula:
        return self._number(self._root, self._built(self._root))

    def equation(self) -> Formula:
        """The left side minus the right."""
        match self._root:
            case ast.Compare(left, [ast.Eq()], [right]):
                return self._operation(self._root, "-", self._built(left), self._built(right))
        return self.one()

    def _built(self, node: ast.expr, depth: int = 0) -> Formula:
        if depth > DEEPEST:
            raise self._refusal(node, f"A formula can be up to {DEEPEST} operations deep.")

        def built(part: ast.expr) -> Formula:
            return self._built(part, depth + 1)

        match node:
            case ast.Constant(float(number) | int(number)):
                return Formula("number", number=float(number))
            case ast.Name(name) if name in CONSTANTS:
                return Formula("constant", number=CONSTANTS[name], name=name)
            case ast.Name(name) if name in self._spelling.names.values():
                return Formula("variable", name=name, is_vector=name in self._vectors)
            case ast.UnaryOp(ast.UAdd(), part):
                return built(part)
            case ast.UnaryOp(ast.USub() | ast.Invert() as sign, part):
                return self._operation(node, "neg" if isinstance(sign, ast.USub) else "sqrt", built(part))
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                return self._operation(right, _SIGNS[type(sign)], built(left), built(right))
            case ast.Call(ast.Name(name), parts, []) if name in FUNCTIONS or name == "dot":
                return self._call(node, name, [built(part) for part in parts])
            case ast.Subscript(part, ast.Constant(1 | 2 as order)):
                length = built(part)
                if length.operation in ("norm", "abs"):
                    return (
                        Formula("norm1", length.parts) if (length.operation, order) == ("norm", 1) else length
                    )
            case ast.Tuple([_, second, *_]):
                raise self._refusal(second, "One value is needed here, not a list. Write decimals as 0.5.")
            case ast.Compare(_, _, [*_, last]):
                raise self._refusal(last, "An = cannot stand before this.")
        raise self._refusal(node, "This cannot be read.")

    def _call(self, node: ast.expr, name: str, parts: list[Formula]) -> Formula:
        count = 2 if name == "dot" else FUNCTIONS[name][1]
        if len(parts) != count and not (name in ("min", "max") and count < len(parts) <= 10):
            raise self._refusal(node, f"{name} takes {'one value' if count == 1 else 'two values'}.")
        if count == 1:
            return self._operation(node, name, *parts)
        return reduce(lambda left, right: self._operation(node, name.replace("dot", "*"), left, right), parts)

    def _operation(self, node: ast.expr, operation: str, *parts: Formula) -> Formula:
        first, last = parts[0], parts[-1]
        match operation, *(part.is_vector for part in parts):
            case "abs", False if first.operation in ("abs", "norm"):
                return first
            case "abs", True:
                return Formula("norm", parts)
            case "*", True, True:
                return Formula("dot", parts)
            case "^", True, False if self._squares and last == Formula("number", number=2):
                return Formula("square", (first,))
            case "^", False, False if first.operation == "norm" and last == Formula("number", number=2):
                return Formula("square", first.parts)
            case ("+" | "-", True, True) | ("*" | "/", True, False) | ("*", False, True) | ("neg", True):
                return Formula(operation, parts, is_vector=True)
        formula = Formula(operation, tuple(self._number(node, part) for part in parts))
        if operation == "^" and not last.variables and abs(last()) > HIGHEST_POWER:
            raise self._refusal(node, f"A power can be from −{HIGHEST_POWER} to {HIGHEST_POWER}.")
        if operation == "/" and not last.variables and last() == 0:
            raise self._refusal(node, "This divides by 0.")
        if not formula.variables and not np.isfinite(formula()):
            raise self._refusal(node, "This is not a real number, or it is too large.")
        return formula

    def _number(self, node: ast.expr, formula: Formula) -> Formula:
        if formula.is_vector:
            reason = (
                "A number is needed here, not a point. "
                "Use a part such as x1, a length ‖x‖ or a product in brackets, (x·z)."
            )
            raise VectorError(str(self._refusal(node, reason)))
        return formula

    def _refusal(self, node: ast.expr, reason: str) -> InputError:
        return self._spelling.mistake(node.col_offset, reason)
