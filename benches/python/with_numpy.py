"""`pool5` and `1v3` in NumPy, with many trials side by side in each array."""

import numpy as np
from numpy.typing import NDArray

# Arrays of this many trials stay in the processor's cache.
BATCH = 1 << 16
MAX_ROUNDS = 50


def successes(rng: np.random.Generator, dice: int, trials: int) -> NDArray[np.int8]:
    """The successes of one pool in each trial. Only the tens are thrown again."""
    total = np.zeros(trials, dtype=np.int8)
    for _ in range(dice):
        faces = rng.integers(1, 11, size=trials, dtype=np.uint16)
        total += faces >= 8
        tens = np.flatnonzero(faces == 10)
        while tens.size:
            faces = rng.integers(1, 11, size=tens.size, dtype=np.uint16)
            total[tens] += faces >= 8
            tens = tens[faces == 10]
    return total


def batches(trials: int) -> list[int]:
    return [min(BATCH, trials - done) for done in range(0, trials, BATCH)]


def pool5(trials: int, seed: int) -> float:
    """The chance of at least one success on five dice, from the whole histogram."""
    rng = np.random.default_rng(seed)
    histogram = np.zeros(128, dtype=np.int64)
    for size in batches(trials):
        histogram += np.bincount(successes(rng, 5, size), minlength=128)
    return 1 - int(histogram[0]) / trials


def knife(rng: np.random.Generator, dice: int, trials: int) -> NDArray[np.int8]:
    rolled = successes(rng, dice, trials)
    rolled += rolled > 0
    return rolled


def wins(rng: np.random.Generator, trials: int) -> int:
    """The foes are alike, so the hero fells them in turn order, and finished fights drop out."""
    # With no initiative bonuses, every place in the order is equally likely.
    seat = rng.integers(0, 4, size=trials, dtype=np.int8)
    hero_hp = np.full(trials, 7, dtype=np.int8)
    foe_hp = np.full(trials, 4, dtype=np.int8)
    felled = np.zeros(trials, dtype=np.int8)
    won = 0
    for _ in range(MAX_ROUNDS):
        for turn in range(4):
            heroes = np.flatnonzero((seat == turn) & (hero_hp > 0))
            foe_hp[heroes] -= knife(rng, 4 - 1, heroes.size)
            fallen = heroes[foe_hp[heroes] <= 0]
            felled[fallen] += 1
            foe_hp[fallen] = 4
            foes = np.flatnonzero((seat != turn) & (turn - (seat < turn) >= felled))
            hero_hp[foes] -= knife(rng, 4 - 2, foes.size)
        won += int(np.count_nonzero(felled == 3))
        going = np.flatnonzero((felled < 3) & (hero_hp > 0))
        if not going.size:
            break
        seat, hero_hp, foe_hp, felled = seat[going], hero_hp[going], foe_hp[going], felled[going]
    return won


def one_on_three(trials: int, seed: int) -> float:
    """The chance that the hero wins."""
    rng = np.random.default_rng(seed)
    return sum(wins(rng, size) for size in batches(trials)) / trials
