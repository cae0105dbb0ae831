"""The settings of a question that marks itself: what is asked, and the student's replies."""

from svm_playground.scene.setting_kinds import Number, Setting, Subset, Switch, Text

# In the order in which a student works them out.
ASKABLE = {
    "support": "The support vectors",
    "w": "w",
    "b": "b",
    "margin": "The margin",
    "alpha": "α of a point",
    "prediction": "A prediction",
}
# The setting that holds the reply to each part.
REPLIES = {part: f"my_{part}" for part in ASKABLE}
QUESTION_SETTINGS: tuple[Setting, ...] = (
    Subset("ask", "view", "Ask for", "What the student must work out.", (), tuple(ASKABLE)),
    Number("ask_point", "view", "α of point", "The point whose α is asked for.", 1, 1, 40_000, True),
    Text("ask_at", "view", "Predict at", "The place of the prediction, such as 2.5, 1.", "0, 0", 100),
    *(Text(name, "view", ASKABLE[part], "Press Enter to check.", "", 200) for part, name in REPLIES.items()),
    Switch("given_up", "view", "Show the solution", "Show it before every answer is right.", False),
)
NO_QUESTION = {setting.name: setting.default for setting in QUESTION_SETTINGS}
NO_REPLIES = {name: NO_QUESTION[name] for name in (*REPLIES.values(), "given_up")}
