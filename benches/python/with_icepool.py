"""`1v3` solved exactly by icepool, as a Markov chain with one step for each round."""

from functools import partial

import icepool

# The hero's place in the turn order, the hero's HP, the foes felled, and the next foe's HP.
State = tuple[int, int, int, int]
WON: State = (-1, 1, 3, 0)
LOST: State = (-1, 0, 0, 0)
HERO_HP = 7
FOE_HP = 4


def knife(dice: int) -> "icepool.Die[int]":
    """Damage beyond the hero's HP changes nothing, so explosions stop there at no loss."""
    faces = {face: int(face >= 8) for face in range(1, 10)}
    die = icepool.d10.map({**faces, 10: 1 + icepool.Again}, again_depth=HERO_HP)
    return (dice @ die).map(lambda rolled: min(rolled + 1, HERO_HP) if rolled else 0).simplify()


def one_on_three() -> float:
    """The chance that the hero wins. The foes are alike, so the hero fells them in turn order."""
    hero_blow, foe_blow = knife(4 - 1), knife(4 - 2)

    def strike(state: State, damage: int) -> State:
        seat, hero_hp, felled, foe_hp = state
        if damage < foe_hp:
            return seat, hero_hp, felled, foe_hp - damage
        return WON if felled == 2 else (seat, hero_hp, felled + 1, FOE_HP)

    def suffer(state: State, damage: int) -> State:
        seat, hero_hp, felled, foe_hp = state
        return (seat, hero_hp - damage, felled, foe_hp) if damage < hero_hp else LOST

    def take_turn(turn: int, state: State) -> "State | icepool.Die[State]":
        seat, _, felled, _ = state
        if state in (WON, LOST):
            return state
        if turn == seat:
            return hero_blow.map(partial(strike, state), star=False)
        if turn - (seat < turn) < felled:
            return state
        return foe_blow.map(partial(suffer, state), star=False)

    def play_round(state: State) -> "icepool.Die[State]":
        states = icepool.Die([state])
        for turn in range(4):
            states = states.map(partial(take_turn, turn), star=False)
        return states.simplify()

    # One chain for each place in the order solves faster than one chain for all four.
    starts = [icepool.Die([(seat, HERO_HP, 0, FOE_HP)]) for seat in range(4)]
    ends = [start.map(play_round, star=False, repeat="inf") for start in starts]
    return float(sum(end.probability(WON) for end in ends) / 4)
