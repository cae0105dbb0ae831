"""Exact answers, such as 1/8 or √2/4. Only inputs are recognised from their floats; results are proved."""

from svm_playground.exact.polynomials import boundary_places, polynomial_of
from svm_playground.exact.solving import ExactFit, exact_fit
from svm_playground.exact.surds import Surd, recognise
from svm_playground.exact.writing import as_typed, beside, briefly, exactly, written

__all__ = [
    "ExactFit",
    "Surd",
    "as_typed",
    "beside",
    "boundary_places",
    "briefly",
    "exact_fit",
    "exactly",
    "polynomial_of",
    "recognise",
    "written",
]
