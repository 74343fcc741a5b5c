"""Times the Storm model checker on one fight, and prints its time and answer as JSON.

The arguments are `duel` or `risk`, and each side's HP. The dice are turned into weights, and the
model is parsed, before the clock starts: what is timed is building the chain and solving it.
"""

import json
import sys
import tempfile
import time
from collections import Counter
from itertools import product
from pathlib import Path

import stormpy


def blow(needs: int, sides: int, victim: str) -> str:
    """A d20 that hits on `needs` for a die and 3, and adds a second die on a 20."""
    weights: Counter[int] = Counter()
    for roll, first, second in product(range(1, 21), range(1, sides + 1), range(1, sides + 1)):
        weights[(roll >= needs) * (first + 3) + (roll == 20) * second] += 1
    return " + ".join(
        f"{weight / weights.total()}: ({victim}'=max({victim}-{damage}, 0)) & (mine'=!mine)"
        for damage, weight in weights.items()
    )


def duel() -> list[str]:
    return [
        "mine: bool init true;",
        f"[] a>0 & b>0 & mine -> {blow(8, 8, 'b')};",
        f"[] a>0 & b>0 & !mine -> {blow(11, 12, 'a')};",
    ]


def assault(ours: int, theirs: int) -> str:
    weights: Counter[int] = Counter()
    for dice in product(range(6), repeat=ours + theirs):
        pairs = zip(sorted(dice[:ours])[::-1], sorted(dice[ours:])[::-1], strict=False)
        weights[sum(a > b for a, b in pairs)] += 1
    ways = " + ".join(
        f"{weight / weights.total()}: (a'=a-{min(ours, theirs) - won}) & (b'=b-{won})"
        for won, weight in weights.items()
    )
    return f"[] min(a, 3)={ours} & min(b, 2)={theirs} -> {ways};"


def risk() -> list[str]:
    return [assault(ours, theirs) for ours, theirs in product((1, 2, 3), (1, 2))]


def main() -> None:
    game, a, b = sys.argv[1:]
    state = [f"a: [0..{a}] init {a};", f"b: [0..{b}] init {b};"]
    rules = duel() if game == "duel" else risk()
    lines = ["dtmc", "module fight", *state, *rules, "[] a=0 | b=0 -> true;", "endmodule"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fight.pm")
        path.write_text("\n".join(lines))
        program = stormpy.parse_prism_program(str(path))
    goals = stormpy.parse_properties("P=? [F b=0]", program)
    times = []
    for _ in range(5):
        start = time.process_time()
        model = stormpy.build_model(program, goals)
        win = stormpy.model_checking(model, goals[0]).get_value(model.initial_states[0])
        times.append(time.process_time() - start)
    print(json.dumps({"seconds": min(times), "result": win}))


if __name__ == "__main__":
    main()
