"""Words that several exports share."""

from svm_playground.scene.fits import Kind

KIND_NAMES = {Kind.OUTSIDE: "not a support vector", Kind.FREE: "free", Kind.BOUNDED: "bounded", Kind.TEST: ""}
