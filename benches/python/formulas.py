"""Times icepool on one formula, in a process of its own so that its caches start empty.

With no argument it lists the formulas. Otherwise it prints the time and the distribution as JSON.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

from icepool import Deck, Die, MultisetEvaluator, Reroll, UnsupportedOrder, Vector, d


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


def hand() -> "Die[int]":
    """Seven cards of the deck in compare/formulas.rs. Each digit is the total of one symbol."""
    counts = {(1, 0, 0, 0): 20, (1, 0, 0, 1): 4, (0, 1, 0, 0): 12, (0, 1, 0, 1): 4}
    counts |= {(0, 0, 1, 0): 8, (0, 0, 1, 1): 4, (0, 0, 0, 0): 8}
    totals = Deck({Vector(card): count for card, count in counts.items()}).deal(7).sum()
    return totals.map(lambda a, b, c, d: 512 * a + 64 * b + 8 * c + d, star=True)


class BestIfPaired:
    """The state is the sum of the best three so far, the dice in it, and the faces shown twice."""

    def initial_state(self, order: int, *_: Any) -> tuple[int, int, int]:
        if order > 0:
            raise UnsupportedOrder
        return 0, 0, 0

    def next_state(
        self, state: tuple[int, int, int], order: int, outcome: int, count: int
    ) -> tuple[int, int, int]:
        total, kept, sets = state
        more = min(count, 3 - kept)
        return total + more * outcome, kept + more, sets + (count > 1)

    def final_outcome(self, state: tuple[int, int, int], *_: Any) -> Any:
        return state[0] if state[2] >= 7 else Reroll


def best_if_paired() -> "Die[int]":
    evaluator = type("PairedEvaluator", (BestIfPaired, MultisetEvaluator), {})()
    return evaluator.evaluate(d(20).pool(30))


FORMULAS: dict[str, Callable[[], "Die[int]"]] = {
    "sets(20d10)": lambda: d(10).pool(20).keep_counts(">=", 2).unique().size(),
    "longest_run(20d20)": lambda: d(20).pool(20).largest_straight(),
    # icepool stops after nine explosions unless it is told otherwise; oddsmith goes to 24.
    "10d10!!kh5": lambda: d(10).explode().highest(10, 5),
    "100d20kh50": lambda: d(20).highest(100, 50),
    "a = 20d10; b = 20d10; beats(a, b) - beats(b, a)": lead,
    "100d100": lambda: 100 @ d(100),
    "1000d6": lambda: 1000 @ d(6),
    "h = draw(7, deck); 512 * h.land + 64 * h.creature + 8 * h.spell + h.rare": hand,
    "highest(pool(10, 3d6), 3)": lambda: (3 @ d(6)).highest(10, 3),
    "highest(pool(100, 3d6), 30)": lambda: (3 @ d(6)).highest(100, 30),
    "highest(until(r = 30d20, sets(r) >= 7), 3)": best_if_paired,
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
