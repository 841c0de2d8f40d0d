"""A game thrown together from the whole vocabulary must run, draw and rewind, or stop with a message."""

import random

import pytest

from ecs_games import Game, GameError, LoadError, Playthrough
from ecs_games.loading.world_as_text import draw
from ecs_games.systems import render

KINDS = "abcd"
COMPONENTS = {
    "player": ["step", "steer", "drive"],
    "velocity": ["left 30", "down 9 slide", "up-right 70", "right 20 jump"],
    "collider": ["solid", "sensor", {"cells": "##/#."}, {"admits": "{kind}"}],
    "ai": ["wander", "patrol", "chase {kind}", "flee {kind} shortest", {"mode": "target", "plans_ahead": True}],
    "edge": ["wrap", "bounce", "remove"],
    "trail": ["{kind}", "{kind} 3", {"kind": "{kind}", "endless": True}],
    "falls": [30, {"rolls_off": "{kind}", "speed": 60}],
    "spawner": ["{kind} 0.2", {"kind": "{kind}", "every": 0.1, "most": 2, "at": "random", "aims": True}],
    "shooter": [{"kind": "{kind}", "at": "ahead", "aims": True}],
    "hunter": [{"ahead": 2, "partner": "{kind}"}],
    "forager": ["{kind} {kind}"],
    "carrier": ["{kind}"],
    "piece": [{"of": "{kind}", "lock_delay": 0.05}],
    "pace": [0.05],
    "lifetime": [0.5],
    "look": ["snake", "ghost red", "wall", "water"],
    "looks": [{"{kind}": "star"}],
}
COMPONENTS |= {name: [True] for name in ("pushable", "pusher", "portal", "formation", "resident", "elroy")}
COMPONENTS |= {name: [True] for name in ("speeds", "rotatable", "droppable", "block", "stacker")}
TRIGGERS = [{"touches": "{kind}"}, {"bumps": "anything"}, {"on": "{kind}"}, {"every": 0.3}, {"moves": True}]
EFFECTS = [
    *("remove", "remove {kind} at nearby", "respawn", "respawn {kind}", "become {kind}", "grow 2", "stall 0.1"),
    *("spawn {kind} at around heading away", "spawn {kind} at random", "move to ahead", "move {kind} to start"),
    *("give {kind} for 0.2", "take {kind}", "give falls", "give resident", "take velocity", "take collider"),
    *(
        "take ai",
        "turn bounce",
        "turn up-left",
        "frighten {kind} for 0.3",
        "send_home",
        "wait 0.1",
        "freeze 0.1",
    ),
    *("restart", "score +1"),
]
RESOURCES = {
    "edges": ["wrap", "remove", {"rule": "wrap", "hidden": 1}],
    "waves": [[0.2, 0.2]],
    "rows": [True],
    "matches": [True],
}


def random_game(dice):
    def named(value):
        if isinstance(value, dict):
            return {named(key): named(item) for key, item in value.items()}
        return value.format(kind=dice.choice(KINDS)) if isinstance(value, str) else value

    def some(table, most):
        return {
            name: named(dice.choice(table[name])) for name in dice.sample(list(table), dice.randint(0, most))
        }

    rules = [
        {"who": dice.choice(KINDS), "do": list(map(named, dice.sample(EFFECTS, 2)))}
        | named(dice.choice(TRIGGERS))
        for _ in range(dice.randint(0, 3))
    ]
    picture = "".join("".join(dice.choices(KINDS + "#.", [1, 1, 1, 1, 2, 14], k=7)) + "\n" for _ in range(6))
    return {
        "kinds": {name: some(COMPONENTS, 4) for name in KINDS} | {"wall": {"collider": True}},
        "legend": {name: name for name in KINDS} | {"#": "wall", ".": []},
        "levels": picture,
        "rules": rules,
        "keys": {"fire": "space", "drop": "x"},
        "clock": dice.choice(["real", "real", "turn"]),
        "check": {},
    } | some(RESOURCES, 2)


def try_out(seed):
    """Whether it ran to the end."""
    dice = random.Random(seed)
    try:
        play = Playthrough(Game("jumble", **random_game(dice)))
        script = [dice.choice(play.actions) for _ in range(60)]
        for tick, action in enumerate(script):
            if len(play.world.entities()) > 300:
                return False
            if tick == 30:
                moment, twin = play.snapshot(), play.clone()
            play.step(action)
            if tick % 10 == 0:
                render(play.world), draw(play.world), play.clone().bot_commands()
        digest = play.world.digest()
        play.restore(moment)
        for action in script[30:]:
            play.step(action), twin.step(action)
    except (LoadError, GameError):
        return False
    assert play.world.digest() == twin.world.digest() == digest
    return True


@pytest.mark.parametrize("batch", range(4))
def test_every_part_combines_with_every_other(batch, tries):
    ran = [try_out(seed) for seed in range(batch * tries, (batch + 1) * tries)]
    assert sum(ran) > tries / 4
