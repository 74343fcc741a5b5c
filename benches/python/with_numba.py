"""`pool5` and `1v3` as plain loops, compiled by Numba."""

import numba
import numpy as np

MAX_ROUNDS = 50


@numba.njit()
def d10() -> int:
    return np.random.randint(1, 11)


@numba.njit()
def successes(dice: int) -> int:
    total = 0
    while dice > 0:
        face = d10()
        total += face >= 8
        dice -= face < 10
    return total


@numba.njit()
def pool5(trials: int, seed: int) -> float:
    """The chance of at least one success on five dice, from the whole histogram."""
    np.random.seed(seed)
    histogram = np.zeros(64, dtype=np.int64)
    for _ in range(trials):
        histogram[min(successes(5), 63)] += 1
    return 1 - int(histogram[0]) / trials


@numba.njit()
def knife(dice: int) -> int:
    rolled = successes(dice)
    return rolled + 1 if rolled else 0


@numba.njit()
def hero_wins() -> bool:
    """The foes are alike, so the hero fells them in turn order."""
    # With no initiative bonuses, every place in the order is equally likely.
    seat = np.random.randint(0, 4)
    hero_hp, foe_hp, felled = 7, 4, 0
    for _ in range(MAX_ROUNDS):
        for turn in range(4):
            if turn == seat:
                foe_hp -= knife(4 - 1)
                if foe_hp <= 0:
                    felled, foe_hp = felled + 1, 4
                    if felled == 3:
                        return True
            elif turn - (seat < turn) >= felled:
                hero_hp -= knife(4 - 2)
                if hero_hp <= 0:
                    return False
    return False


@numba.njit()
def one_on_three(trials: int, seed: int) -> float:
    """The chance that the hero wins."""
    np.random.seed(seed)
    won = 0
    for _ in range(trials):
        won += hero_wins()
    return won / trials
