"""The long versions of the property tests: `python -m tests.fuzz [name …]`. Unix only."""

import argparse
import random
import resource
import sys
import time
import traceback
from collections import Counter

import numpy as np

import svm_core
from svm_core import InputError
from tests.core.family_judge import GAPS, family_problem, verdict
from tests.core.judge import SOLVERS, extreme_problem, ordinary_problem, true_gap
from tests.fuzz.parsers import PARSERS

CASE_SECONDS = 10
MOST_MEGABYTES = 1000


def fuzz_parser(parser, minutes):
    tally, slowest, seed, end = Counter(), 0, 0, time.monotonic() + 60 * minutes
    while (began := time.monotonic()) < end:
        try:
            parser(random.Random(seed))
            tally["used"] += 1
        except InputError as error:
            tally["refused" if 10 < len(str(error).encode(errors="replace")) < 600 else "fault: wording"] += 1
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"fault: {type(error).__name__} in {place.name}"
            if not tally[fault]:
                print(f"{parser.__name__}, seed {seed}:\n{traceback.format_exc(-4)}")
            tally[fault] += 1
        slowest, seed = max(slowest, time.monotonic() - began), seed + 1
    return tally, slowest


def judged(X, y, solver, settings):
    try:
        model = svm_core.fit(X, y, solver=solver, **settings)
    except InputError as error:
        if settings["C"] < np.inf:
            return "fault: refused"
        return "not separable" if isinstance(error, svm_core.NotSeparableError) else "no hard margin found"
    if not model.certificate.optimal:
        # The terms of f are then 10⁸ times its size, which leaves it about 8 of its 16 digits.
        is_steep = model.bounds.max() * model.problem.K.diagonal.max() > 1e8
        return "approximate, C·k above 1e8" if is_steep else "approximate"
    return "certified" if abs(true_gap(X, y, model, **settings)) <= 1e-6 else "fault: falsely certified"


def fuzz_solvers(problems):
    """Half of ordinary scale, half extreme. One in ten is large enough for Newton's route."""
    tally, slowest = Counter(), 0
    for seed in range(problems):
        make = (ordinary_problem, extreme_problem)[seed % 2]
        X, y, settings = make(seed // 2, n=(350, 700)[seed // 20 % 2] if seed % 20 < 2 else None)
        for solver in SOLVERS:
            began = time.monotonic()
            found = judged(X, y, solver, settings)
            slowest = max(slowest, time.monotonic() - began)
            tally[f"{found} ({make.__name__})"] += 1
            if found.startswith("fault") or (make is ordinary_problem and found != "certified"):
                print(f"problem {seed}, {solver}: {found}")
    return tally, slowest


def fuzz_task(task, minutes):
    """The same mixture, for one of `fit`'s relatives."""
    tally, slowest, seed, end = Counter(), 0, 0, time.monotonic() + 60 * minutes
    while (began := time.monotonic()) < end:
        extreme, n = bool(seed % 2), 350 if seed % 20 < 2 else None
        found = verdict(task, *family_problem(task, seed // 2, extreme, n))
        tally[f"{found} ({'extreme' if extreme else 'ordinary'})"] += 1
        if found.startswith("fault") or (found == "approximate" and not extreme):
            print(f"{task}, problem {seed}: {found}")
        slowest, seed = max(slowest, time.monotonic() - began), seed + 1
    return tally, slowest


def main():
    parsers = {parser.__name__: parser for parser in PARSERS}
    arguments = argparse.ArgumentParser(prog="python -m tests.fuzz")
    arguments.add_argument("names", nargs="*", default=[*parsers, "solvers", *GAPS])
    arguments.add_argument("--minutes", type=float, default=3, help="for each parser and task")
    arguments.add_argument("--problems", type=int, default=10_000)
    chosen, failed = arguments.parse_args(), False
    for name in chosen.names:
        if name == "solvers":
            tally, slowest = fuzz_solvers(chosen.problems)
        elif name in GAPS:
            tally, slowest = fuzz_task(name, chosen.minutes)
        else:
            tally, slowest = fuzz_parser(parsers[name], chosen.minutes)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{name}: {dict(sorted(tally.items()))}; slowest {slowest:.1f} s, peak {peak:.0f} MB")
        failed |= slowest > CASE_SECONDS or peak > MOST_MEGABYTES or any("fault" in key for key in tally)
    sys.exit(failed)


if __name__ == "__main__":
    main()
