"""The long versions of the property tests: `python -m tests.fuzz [name …]`. Unix only."""

import argparse
import random
import resource
import sys
import time
import traceback
from collections import Counter

from svm_core import InputError
from tests.fuzz.parsers import PARSERS
from tests.fuzz.solvers import fuzz_solvers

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


def main():
    parsers = {parser.__name__: parser for parser in PARSERS}
    arguments = argparse.ArgumentParser(prog="python -m tests.fuzz")
    arguments.add_argument("names", nargs="*", default=[*parsers, "solvers"])
    arguments.add_argument("--minutes", type=float, default=3, help="for each parser")
    arguments.add_argument("--problems", type=int, default=10_000, help="for the solvers")
    arguments.add_argument("--first", type=int, default=0, help="the seed of the first problem")
    chosen, failed = arguments.parse_args(), False
    for name in chosen.names:
        if name == "solvers":
            tally, slowest = fuzz_solvers(range(chosen.first, chosen.first + chosen.problems))
        else:
            tally, slowest = fuzz_parser(parsers[name], chosen.minutes)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{name}: {dict(sorted(tally.items()))}; slowest {slowest:.1f} s, peak {peak:.0f} MB")
        failed |= slowest > CASE_SECONDS or peak > MOST_MEGABYTES or any("fault" in key for key in tally)
    sys.exit(failed)


if __name__ == "__main__":
    main()
