"""Every term, in one sentence, with the step of a built-in lesson that teaches it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from svm_playground.scene.state import View

COURSE = (
    *("penguins", "margin", "slack", "cost", "duality", "kkt", "solvers", "kernels", "features", "rivals"),
    *("classes", "columns", "nu", "regression"),
)


class Term(NamedTuple):
    """`spelling` is a pattern for the term in a text. The sentence may use only terms taught no later."""

    title: str
    lesson: str
    step: int
    spelling: str
    sentence: str


# fmt: off
GLOSSARY = {
    "svm": Term("Support vector machine", "penguins", 1, "support vector machines?|SVMs?|^two classes$",
                "A classifier that divides two classes, with as much room between them as it can find."),
    "boundary": Term("Boundary", "penguins", 1, "boundary|boundaries",
                     "The solid line, where the model's answer changes from one class to the other."),
    "regions": Term("Regions", "penguins", 1, "regions",
                    "Each place has the colour of the class that the model would give to a new point there."),
    "errors": Term("Misclassified", "penguins", 1, "misclassif(?:ied|ying)",
                   "A point on the wrong side of the boundary, marked with a red cross."),
    "grid": Term("Grid", "penguins", 1, "^grid$", "Lines at round values, which follow the zoom."),
    "numbers": Term("Point numbers", "penguins", 1, "^point numbers$",
                    "Each point's number, as in the table of points."),
    "margin": Term("Margin", "penguins", 2, "margins?",
                   "The band between the two dashed lines, which the SVM makes as wide as it can."),
    "width": Term("Margin width", "penguins", 2, "margin width",
                  "The distance between the two dashed lines."),
    "support": Term("Support vector", "penguins", 3, "support vectors?|SVs?",
                    "A ringed point that holds the boundary in place: the other points could be removed."),
    "hard": Term("Hard margin", "penguins", 4, "hard[ -]margin",
                 "The rule that every point must lie outside the band, on its own side."),
    "soft": Term("Soft margin", "penguins", 5, "soft[ -]margin",
                 "A margin that lets points into the band, or across it, at a price."),
    "kernel": Term("Kernel", "penguins", 5, "kernels?|^your k",
                   "A measure of how alike two points are, which decides the boundary's shape."),
    "linear": Term("Linear kernel", "penguins", 5, "linear kernel|^linear$",
                   "The kernel that gives a straight boundary."),
    "rbf": Term("RBF kernel", "penguins", 5, "RBF(?: kernel)?",
                "The radial basis function: points are alike if they are close, so the boundary can bend."),
    "polynomial": Term("Polynomial kernel", "penguins", 5, "polynomial kernel|^polynomial$",
                       "A kernel whose boundaries are smooth curves, such as ellipses and hyperbolas."),
    "f": Term("Decision function $f$", "margin", 1, "decision function|shade by f",
              "The model's score for a place: its sign gives the class, and it is 0 on the boundary."),
    "w": Term("Weights $w$", "margin", 1, "w and width",
              "The vector that points straight across the boundary, towards class +1."),
    "b": Term("Bias $b$", "margin", 1, "bias",
              "The number that is added to $f$ everywhere, which shifts the boundary."),
    "y": Term("Label $y$", "margin", 1, "", "A point's class as a number: −1 for orange and +1 for blue."),
    "functional": Term("Functional margin", "margin", 1, "functional margin",
                       "The product $y·f$, which is positive when a point is on its own side."),
    "geometric": Term("Geometric margin", "margin", 1, "geometric margin",
                      r"A point's distance from the boundary, $\frac{y·f}{‖w‖}$."),
    "objective": Term("Objective", "margin", 3, "objectives?",
                      "The number that training makes as good as it can."),
    "solver": Term("Solver", "margin", 3, "solvers?|^auto$",
                   "The program that finds the best $w$ and $b$; each one gives the same boundary."),
    "convex": Term("Convex", "margin", 3, "convex",
                   "Shaped like a bowl, so that going downhill always leads to the lowest value."),
    "training": Term("Training points", "margin", 4, "training points?",
                     "The filled points, from which the model learns."),
    "accuracy": Term("Training accuracy", "margin", 4, "train(?:ing)? accuracy",
                     "The share of the filled points that lie on their own side of the boundary."),
    "slack": Term("Slack $ξ$", "slack", 2, "slacks?",
                  "How far a point falls short of its own dashed line: $ξ = max(0, 1 − y·f)$."),
    "total": Term("Total slack", "slack", 2, "total slack",
                  "The slack of all training points together, $Σᵢξᵢ$."),
    "C": Term("Cost $C$", "slack", 4, "",
              "The price of one unit of slack: the larger it is, the less is allowed."),
    "hinge": Term("Hinge loss", "slack", 4, "hinge(?: loss)?",
                  "A point's slack against $y·f$: flat beyond the margin, and a straight slope before it."),
    "zero-one": Term("0-1 loss", "slack", 4, "0-1(?: loss)?", "A count of the misclassified points."),
    "underfit": Term("Underfitting", "cost", 1, "underfit(?:s|ting)?",
                     "The model is too simple to follow the pattern in its points."),
    "overfit": Term("Overfitting", "cost", 2, "overfit(?:s|ting)?",
                    "The model follows the accidents of its own points, and so does worse on new ones."),
    "separable": Term("Separable", "cost", 2, "separable", "Some boundary puts every point on its own side."),
    "balanced": Term("Balance classes", "cost", 2, "balance classes",
                     "Gives the smaller class a larger $C$, so that both classes count the same in total."),
    "breakpoint": Term("Breakpoint", "cost", 3, "breakpoints?",
                       "A value of $C$ at which a point reaches or leaves its dashed line."),
    "primal": Term("Primal", "duality", 1, "primal",
                   "The problem as it is first stated: for the SVM, to find $w$ and $b$ directly."),
    "dual": Term("Dual", "duality", 1, "dual(?: function)?",
                 "The same problem turned round: find the best price for each constraint."),
    "lagrangian": Term("Lagrangian $L$", "duality", 1, "Lagrangian",
                       "The objective plus a charge for each constraint, at that constraint's price."),
    "multiplier": Term("Multiplier", "duality", 1, "multipliers?",
                       "The price of a constraint; in an SVM, how hard one point pushes on the boundary."),
    "duality": Term("Weak and strong duality", "duality", 1, "(?:weak|strong) duality",
                    "The dual's value never passes the primal's (weak), and here the two meet (strong)."),
    "feasible": Term("Feasible", "duality", 1, "(?:in)?feasible|feasibility", "Meeting every constraint."),
    "saddle": Term("Saddle point", "duality", 1, "saddle(?: point)?",
                   "The place where $L$ is lowest along $x$ and highest along the multiplier."),
    "complementary": Term("Complementary slackness", "duality", 2, "complementary slackness",
                          "Either a constraint holds with no room to spare, or its multiplier is 0."),
    "beta": Term("Multiplier $β$", "duality", 3, "",
                 "The price of the constraint $ξᵢ ≥ 0$, which is $C − αᵢ$."),
    "stationarity": Term("Stationarity", "duality", 3, "stationarity",
                         "At the optimum, the Lagrangian's slope is 0 along each of the primal's unknowns."),
    "gap": Term("Duality gap", "duality", 4, "(?:duality|relative) gap",
                "The primal's value less the dual's, which is 0 only at the optimum."),
    "certificate": Term("Certificate", "duality", 4, "certificate",
                        "Our proof that this fit is the best one: its primal and dual values meet."),
    "cvxopt": Term("CVXOPT", "duality", 4, "CVXOPT",
                   "A Python library that solves convex problems such as these."),
    "slater": Term("Slater's condition", "duality", 4, "Slater's condition",
                   "A convex problem with linear constraints that can all be met has no duality gap."),
    "kkt": Term("KKT conditions", "kkt", 1, "KKT(?: conditions?)?",
                "Four conditions, after Karush, Kuhn and Tucker, that hold at the optimum and only there."),
    "free": Term("Free support vector", "kkt", 1, "free (?:support vectors?|SVs?)",
                 "A point with $0 < αᵢ < C$, which lies exactly on its dashed line and has a solid ring."),
    "bounded": Term("Bounded support vector", "kkt", 1, "bounded (?:support vectors?|SVs?)",
                    "A point with $αᵢ = C$, which may have slack and has a broken ring."),
    "mean-rule": Term("Mean rule", "kkt", 4, "mean rule",
                      "Taking $b$ as the mean of all support vectors' estimates, which need not be optimal."),
    "program": Term("Quadratic program", "solvers", 1, "quadratic program",
                    "A problem with a quadratic objective and linear constraints."),
    "gram": Term("Gram matrix $K$", "solvers", 2, "Gram matrix",
                 "The table of the kernel's values for every pair of points."),
    "interior": Term("Interior-point method", "solvers", 3, "interior[ -]point",
                     "A solver that moves all unknowns at once, and nears their limits only at the end."),
    "residual": Term("Residual", "solvers", 3, "residuals?", "By how much an equation is still off."),
    "smo": Term("SMO", "solvers", 4, "SMO",
                "Sequential minimal optimisation: a solver that improves two multipliers at a time."),
    "features": Term("Feature space", "kernels", 1, "feature space",
                     "The space of new coordinates $φ(x)$, in which the boundary is flat."),
    "degree": Term("Degree", "kernels", 1, "^degree$",
                   "The power $d$ in the polynomial kernel $(γ x·z + r)ᵈ$."),
    "offset": Term("Offset $r$", "kernels", 1, "^offset r$",
                   "The constant added to $γ x·z$; in $(γ x·z + r)ᵈ$ it brings in the lower powers."),
    "gamma": Term("$γ$", "kernels", 2, "",
                  "The kernel's scale: with RBF, the larger $γ$ is, the shorter each point's reach."),
    "sigma": Term("$σ$", "kernels", 2, "",
                  r"How far each point reaches with RBF, where $γ = \frac{1}{2σ²}$."),
    "rank": Term("Rank", "kernels", 2, "(?:numerical )?rank|eigenvalues?",
                 "How many eigenvalues of the Gram matrix are above 0: the dimensions that the points use."),
    "test": Term("Test points", "kernels", 4, "test (?:points?|set)",
                 "The hollow points, which training never sees: they show how the model does on new data."),
    "test-accuracy": Term("Test accuracy", "kernels", 4, "test accuracy",
                          "The share of the hollow points, unseen in training, that the model gets right."),
    "validation": Term("Cross-validation", "kernels", 7, r"cross-validation|^folds$|\d+-fold",
                       "Split the training points into folds, and score each fold with a fit on the others."),
    "validation-set": Term("Validation set", "kernels", 7, "validation (?:set|points)",
                           "Points that are held out from training, and used to choose between models."),
    "left-out": Term("Leave-one-out", "kernels", 7, "leave[ -]one[ -]out",
                     "Fit without one point and ask for that point's class, for every point in turn."),
    "laplacian": Term("Laplacian kernel", "kernels", 2, "Laplacian(?: kernel)?",
                      "Like RBF, with a pointed bump: $k(x, z) = exp(−γ‖x − z‖₁)$."),
    "quadratic": Term("Quadratic kernel", "features", 1, r"1 \+ x·z\)²",
                      "The polynomial kernel of degree 2 that textbooks use, with $γ = r = 1$."),
    "map": Term("Feature map $φ$", "features", 1, "feature maps?|^your φ",
                "The formulas that give each point its new coordinates."),
    "mercer": Term("Positive semi-definite", "features", 4, "positive semi-definite",
                   "The Gram matrix has no negative eigenvalue, as is so whenever $k(x, z) = φ(x)·φ(z)$."),
    "sigmoid": Term("Sigmoid kernel", "features", 3, "sigmoid(?: kernel)?",
                    "The formula $tanh(γ x·z + r)$, for which there is often no feature map."),
    "perceptron": Term("Perceptron", "rivals", 1, "perceptron",
                       "It moves its line a little for each misclassified point, until there is none."),
    "logistic": Term("Logistic regression", "rivals", 2, "logistic(?: regression| loss)?",
                     "It chooses the line with a smooth loss that is never 0, so every point has a say."),
    "task": Term("Task", "classes", 1, "^task$",
                 "What the machine learns: a class, a number, or where the usual points lie."),
    "several": Term("Several classes", "classes", 1, "^several classes$|^all classes$",
                    "More than two classes, which a team of two-class SVMs tells apart."),
    "svms": Term("The number of two-class SVMs", "classes", 1, "^SVMs$",
                 "One for each pair of classes, or one for each class against all the others."),
    "ovo": Term("One against one", "classes", 1, "one[ -]against[ -]one",
                "An SVM for each pair of classes gives one vote, and the class with the most votes wins."),
    "pair": Term("Pair", "classes", 1, "^pair$", "One of the two-class SVMs, shown with its own margin."),
    "ovr": Term("One against the rest", "classes", 4, "one[ -]against[ -]the[ -]rest",
                "Each class has an SVM against all the others, and the largest $f$ wins."),
    "strategy": Term("Strategy", "classes", 4, "^strategy$",
                     "How several classes are split into problems with two."),
    "columns": Term("More columns", "columns", 1, "^use more columns$",
                    "The fit uses the table's other columns too, although the board shows only two."),
    "slice": Term("Slice", "columns", 1, "slices?",
                  "A picture of the fit in two columns, with each other column held at one value."),
    "nu": Term("$ν$", "nu", 1, "ν-SVM",
               "At most this share of the points has slack, and at least this share are support vectors."),
    "equivalent": Term("Equivalent $C$", "nu", 2, "equivalent C",
                       "The cost with which the usual SVM gives the same fit as this $ν$."),
    "one-class": Term("One-class SVM", "nu", 5, "one-class(?: SVM)?|^one class$|^region$",
                      "It draws a region around the usual points, and needs no labels."),
    "outlier": Term("Outlier", "nu", 5, "outliers?",
                    "A point that is unlike the others; for a one-class SVM, one outside its region."),
    "regression": Term("Regression", "regression", 1, "regression|^curve$",
                       "Predicting a number, here a point's height on the board, in place of a class."),
    "tube": Term("$ε$-tube", "regression", 1, "tubes?|^walls$",
                 "The band from $f − ε$ to $f + ε$, inside which an error costs nothing."),
    "squares": Term("Least squares", "regression", 1, "least[ -]squares",
                    "The straight line with the smallest sum of squared errors."),
    "rms": Term("RMS error", "regression", 5, "RMS(?: error)?|^train error$|^test error$",
                "The root of the mean of the squared errors: a typical error, in the units of the height."),
}
# Where a term means something else than it does for classes.
IN_TASK = {
    "regression": {
        "f": "The model's prediction for each $x$.",
        "y": "A point's target: the number that is to be predicted.",
        "w": "The slope of the curve along each input.",
        "support": "A ringed point that holds the curve in place: the other points could be removed.",
        "slack": "How far a point lies outside the tube: $ξ = max(0, |y − f| − ε)$.",
        "multiplier": "How hard one point pulls the curve up or down.",
        "free": "A point that lies exactly on a wall of the tube, and has a solid ring.",
        "bounded": "A point that pulls as hard as $C$ allows. It may have slack, and has a broken ring.",
    },
    "one-class": {
        "f": "The model's score for a place: positive inside the region, and 0 on its boundary.",
        "boundary": "The solid line, which is the edge of the region.",
        "slack": "How far $f$ is below 0 at an outlier.",
        "free": "A point with $0 < αᵢ < 1$, which lies exactly on the boundary and has a solid ring.",
        "bounded": "A point with $αᵢ = 1$, which may be an outlier and has a broken ring.",
    },
}
# The letters that stand for a term, within a formula.
SYMBOLS = {
    "f": "f", "w": "w", "b": "b", "y": "y", "ξ": "slack", "C": "C", "α": "multiplier", "λ": "multiplier",
    "β": "beta", "μ": "beta", "L": "lagrangian", "k": "kernel", "K": "gram", "φ": "features", "γ": "gamma",
    "σ": "sigma", "ν": "nu", "ε": "tube",
}
# fmt: on

# Longer titles first, so that "hard margin" wins over "margin".
_SPELLED = sorted(
    (name for name, term in GLOSSARY.items() if term.spelling), key=lambda n: -len(GLOSSARY[n].title)
)
_ANY_TERM = re.compile(
    rf"\b(?:{'|'.join(f'({GLOSSARY[name].spelling})' for name in _SPELLED)})\b", re.IGNORECASE
)


def terms_in(words: str) -> Iterator[tuple[str, re.Match[str]]]:
    return ((_SPELLED[(found.lastindex or 1) - 1], found) for found in _ANY_TERM.finditer(words))


@lru_cache(maxsize=256)
def term_of(label: str) -> str:
    """The term that a control's or a figure's label is about, if any."""
    return SYMBOLS.get(label) or next((name for name, _ in terms_in(label)), "")


def untaught(view: View) -> frozenset[str]:
    """The terms that the open step comes before. An author's lesson may have a built-in one's name."""
    if not view.gradual or view.lesson.lower() not in COURSE:
        return frozenset()
    here = COURSE.index(view.lesson.lower()), view.step
    return frozenset(name for name, term in GLOSSARY.items() if (COURSE.index(term.lesson), term.step) > here)
