"""The settings of a question that marks itself: what is asked, and the student's replies."""

from svm_playground.scene.setting_kinds import Setting, Subset

ASKABLE = {
    "w": "w",
    "b": "b",
    "margin": "The margin",
    "support": "The support vectors",
    "alpha": "An α",
    "prediction": "A prediction",
}
QUESTION_SETTINGS: tuple[Setting, ...] = (
    Subset("ask", "view", "Ask for", "What the student must work out.", (), tuple(ASKABLE)),
)
