"""Logistic regression and the perceptron beside the SVM."""

from svm_playground.scene.fits import Fit
from svm_playground.scene.state import Scene
from svm_playground.views.content import Content
from svm_playground.views.view import View


def _content(scene: Scene, fit: Fit, at_rest: bool) -> Content:
    return Content([])


VIEW = View(_content)
