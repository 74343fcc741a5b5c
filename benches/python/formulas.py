"""Times icepool on one formula, in a process of its own so that its caches start empty.

With no argument it lists the formulas. Otherwise it prints the time and the distribution as JSON.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

from icepool import Die, MultisetExpression, d, multiset_function


def lead() -> "Die[int]":
    @multiset_function
    def wins(a: MultisetExpression[int], b: MultisetExpression[int]) -> tuple[Any, Any]:
        return a.sort_pair(">", b).size(), a.sort_pair("<", b).size()

    both: Any = wins(d(10).pool(20), d(10).pool(20))
    leads: Die[int] = both.map(lambda won, lost: won - lost, star=True)
    return leads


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
    start = time.perf_counter()
    try:
        die = FORMULAS[sys.argv[1]]()
    except RecursionError:
        print(json.dumps({}))
        return
    seconds = time.perf_counter() - start
    odds = [(outcome, quantity / die.denominator()) for outcome, quantity in die.items()]
    print(json.dumps({"seconds": seconds, "odds": odds}))


if __name__ == "__main__":
    main()
