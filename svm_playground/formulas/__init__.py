"""Typed mathematics. It is respelled as Python, parsed by `ast` and rebuilt from a whitelist, never run."""

from svm_playground.formulas.numbers import read_number, read_numbers
from svm_playground.formulas.reading import read_features, read_formula, read_kernel
from svm_playground.formulas.tree import Formula

__all__ = ["Formula", "read_features", "read_formula", "read_kernel", "read_number", "read_numbers"]
