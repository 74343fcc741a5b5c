"""Times icepool on one formula, in a process of its own so that its caches start empty.

With no argument it lists the formulas. Otherwise it prints the time and the distribution as JSON.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

from icepool import Die, MultisetEvaluator, d


class Lead:
    """Pairs two equal pools from either end. The state is the lead in wins, and in dice shown."""

    def initial_state(self, *_: Any) -> tuple[int, int]:
        return 0, 0

    def next_state(
        self, state: tuple[int, int], order: int, outcome: int, a: int, b: int
    ) -> tuple[int, int]:
        lead, ahead = state
        lead -= order * (min(b, ahead) if ahead > 0 else -min(a, -ahead))
        return lead, ahead + a - b

    def final_outcome(self, state: tuple[int, int], *_: Any) -> int:
        return state[0]


def lead() -> "Die[int]":
    evaluator = type("LeadEvaluator", (Lead, MultisetEvaluator), {})()
    return evaluator.evaluate(d(10).pool(20), d(10).pool(20))


FORMULAS: dict[str, Callable[[], "Die[int]"]] = {
    "sets(20d10)": lambda: d(10).pool(20).keep_counts(">=", 2).unique().size(),
    "longest_run(20d20)": lambda: d(20).pool(20).largest_straight(),
    # icepool stops after nine explosions unless it is told otherwise; oddsmith goes to 24.
    "10d10!!kh5": lambda: d(10).explode().highest(10, 5),
    "100d20kh50": lambda: d(20).highest(100, 50),
    "a = 20d10; b = 20d10; beats(a, b) - beats(b, a)": lead,
    "100d100": lambda: 100 @ d(100),
    "1000d6": lambda: 1000 @ d(6),
}


def main() -> None:
    if len(sys.argv) == 1:
        print(json.dumps(list(FORMULAS)))
        return
    start = time.process_time()
    try:
        die = FORMULAS[sys.argv[1]]()
    except RecursionError:
        print(json.dumps({}))
        return
    seconds = time.process_time() - start
    odds = [(outcome, quantity / die.denominator()) for outcome, quantity in die.items()]
    print(json.dumps({"seconds": seconds, "odds": odds}))


if __name__ == "__main__":
    main()
