"""The pages, and the views of each."""

PAGE_TITLES = {
    "": "Playground",
    "duality": "Duality",
    "solver": "Solver",
    "kernels": "Kernels",
    "explore": "Explore",
    "lessons": "Lessons",
    "practice": "Practice",
}
# The row of pages leaves these out. The lessons' contents lead to the practice problems.
UNLISTED = ("practice",)
# Each page's views, by its path. A page opens on its first.
PAGE_VIEWS = {
    "": {"board": "Playground"},
    "duality": {
        "compare": "Primal and dual",
        "beat": "Beat the solver",
        "kkt": "KKT",
        "bias": "Where b comes from",
        "saddle": "One variable",
        "derivation": "Derivation",
    },
    "solver": {"matrices": "Matrices", "iterates": "Interior point", "smo": "SMO", "race": "Race"},
    "kernels": {
        "lift": "Lift to 3-D",
        "surface": "Surface f(x)",
        "gram": "Gram matrix",
        "space": "Your features",
        "columns": "Many features",
    },
    "explore": {
        "sheet": "Small boards",
        "scores": "Heat maps",
        "curves": "Validation curves",
        "path": "Path in C",
        "loo": "Leave one out",
        "others": "Other classifiers",
    },
    "lessons": {"contents": "Lessons", "line": "Your line"},
    "practice": {"practice": "Practice"},
}
# The other views are for two classes and a C, in the board's own columns.
FOR_ANY_TASK = ("board", "kkt", "gram", "columns", "sheet", "scores", "curves", "saddle", "race", "contents")
VIEWS = {name: title for views in PAGE_VIEWS.values() for name, title in views.items()}
