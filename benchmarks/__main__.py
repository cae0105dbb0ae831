"""`python -m benchmarks` runs them all, one after another. Names choose some."""

import argparse
import importlib

NAMES = (
    "solvers",
    "libsvm",
    "family",
    "growth",
    "grid",
    "board",
    "gestures",
    "stale",
    "startup",
    "site",
    "classroom",
    "uploads",
    "churn",
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(NAMES)}")
    chosen = parser.parse_args().names or NAMES
    if unknown := set(chosen) - set(NAMES):
        parser.error(f"no benchmark is called {', '.join(sorted(unknown))}")
    for name in chosen:
        benchmark = importlib.import_module(f"benchmarks.{name}")
        print(f"\n{name}: {benchmark.__doc__}")
        benchmark.main()
