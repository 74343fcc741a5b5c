"""Times the Python rivals on one core, and prints a JSON list of their results and rates."""

import json
import time
from collections.abc import Callable
from functools import partial

import with_icepool
import with_numba
import with_numpy

SEED = 1
REPEATS = 3
SAMPLED: list[tuple[str, str, Callable[[int, int], float], int]] = [
    ("numpy", "pool5", with_numpy.pool5, 10_000_000),
    ("numpy", "1v3", with_numpy.one_on_three, 2_000_000),
    ("numba", "pool5", with_numba.pool5, 10_000_000),
    ("numba", "1v3", with_numba.one_on_three, 2_000_000),
]


def measure(tool: str, workload: str, run: Callable[[], float], trials: int) -> dict[str, object]:
    """The fastest of a few runs, which leaves out Numba's time to compile."""
    result, seconds = 0.0, float("inf")
    for _ in range(REPEATS):
        start = time.perf_counter()
        result = run()
        seconds = min(seconds, time.perf_counter() - start)
    return {
        "tool": tool,
        "workload": workload,
        "result": result,
        "seconds": seconds,
        "trials": trials or None,
        "trials_per_second": trials / seconds or None,
    }


def main() -> None:
    rows = [
        measure(tool, workload, partial(run, trials, SEED), trials)
        for tool, workload, run, trials in SAMPLED
    ]
    rows.append(measure("icepool", "1v3", with_icepool.one_on_three, trials=0))
    print(json.dumps(rows, indent=2))


if __name__ == "__main__":
    main()
