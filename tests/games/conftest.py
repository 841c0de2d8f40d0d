"""Games thrown together at random from the whole vocabulary."""

import random

import pytest

from ecs_games import Collider, Game, GameError, LoadError, Playthrough, Position, Velocity, system
from ecs_games.board import leap, step
from ecs_games.components import COMPASS, Attached, Block, Falls

KINDS = "abcd"
MOTION = {
    "player": ["step", "steer", "drive"],
    "velocity": [
        "left 30",
        "right 60",
        "down 9 slide",
        "up-right 70",
        "right 20 jump",
        "up 150",
        "left 200 jump",
    ],
    "ai": ["wander", "patrol", "chase {kind}", "flee {kind} shortest", {"mode": "target", "plans_ahead": True}],
    "edge": ["block", "wrap", "bounce", "remove"],
    "trail": ["{kind} 2", "tail 3", "ribbon 3", {"kind": "tail", "endless": True}],
    "falls": [30, 150, {"rolls_off": "{kind}", "speed": 60}],
    "carrier": ["{kind}"],
    "pusher": [1, 3],
    "pushable": [True, ["left", "down"]],
    "portal": [True, {"to": "{kind}", "only": "{kind}"}],
    "formation": [True],
    "attached": ["{kind}"],
}
OTHERS = {
    "spawner": ["{kind} 0.2", {"kind": "{kind}", "every": 0.1, "most": 2, "at": "random", "aims": True}],
    "shooter": [{"kind": "{kind}", "at": "ahead", "aims": True}],
    "hunter": [{"ahead": 2, "partner": "{kind}"}],
    "forager": ["{kind} {kind}"],
    "piece": [{"of": "{kind}", "lock_delay": 0.05}],
    "pace": [0.05],
    "speeds": [{"full": 40, "when": {"falling": 200}}],
    "lifetime": [0.5],
    "look": ["snake", "ghost red", "wall", "water"],
    "looks": [{"{kind}": "star"}],
} | {name: [True] for name in ("resident", "elroy", "rotatable", "droppable", "block", "stacker")}
BODIES = [
    *(False, "sensor", "solid", "solid", "solid", {"admits": "{kind}"}, {"admits": "leaving"}),
    *({"cells": "##/#."}, {"cells": "##"}, {"cells": "#/#", "body": "sensor"}),
]
TRIGGERS = [
    *({"touches": "{kind}"}, {"bumps": "anything"}, {"on": "{kind}"}, {"every": 0.3}, {"moves": True}),
    *({"when": "some {kind} on {kind}"}, {"when": "self faces left"}, {"when": "self is falling"}),
    *({"event": "teleported"}, {"action": "fire"}),
]
EFFECTS = [
    *("remove", "remove {kind} at nearby", "respawn", "respawn {kind}", "become {kind}", "grow 2", "stall 0.1"),
    *(
        "spawn {kind} at around heading away",
        "spawn {kind} at random",
        "spawn {kind}",
        "spawn {kind} at {kind}",
    ),
    *("move to ahead", "move {kind} to left", "move {kind} to start", "move to {kind}", "move to random"),
    *("give {kind} for 0.2", "give {kind}", "take {kind}", "give falls", "give resident", "give collider"),
    *("take velocity", "take collider", "take ai", "turn bounce", "turn up-left", "frighten {kind} for 0.3"),
    *("send_home", "wait 0.1", "freeze 0.1", "restart", "score +1"),
]
RESOURCES = {
    "edges": ["wrap", "wrap", "remove", "bounce", {"rule": "wrap", "hidden": 1}],
    "waves": [[0.2, 0.2]],
    "rows": [True],
    "matches": [True, 2],
}


@system()
def meddle(world):
    """A game's own Python, which moves and edits things behind the built-in systems' backs."""
    dice = world.random
    if not (dice.chance(0.3) and (rows := world.query(Position, without=Attached))):
        return
    entity, position = dice.choice(rows)
    cell, way = (
        (dice.below(world.board.width), dice.below(world.board.height)),
        dice.choice([*COMPASS.values()]),
    )
    collider, velocity, choice = world.find(entity, Collider), world.find(entity, Velocity), dice.below(6)
    if choice == 0:
        step(world, entity, way)
    elif choice == 1 and (collider is None or collider.body == "sensor"):
        position.cell = cell
    elif choice == 2:
        leap(world, entity, cell)
    elif choice == 3 and velocity:
        velocity.heading, velocity.speed, velocity.arrived = way, dice.choice([1, 45, 130]), True
    elif choice == 4:
        world.add(entity, dice.choice([Falls(40), Block()]))
    elif choice == 5:
        world.despawn(entity)


def settings_at_random(dice):
    def named(value):
        if isinstance(value, dict):
            return {named(key): named(item) for key, item in value.items()}
        while isinstance(value, str) and "{kind}" in value:
            value = value.replace("{kind}", dice.choice(KINDS), 1)
        return value

    def some(table, most):
        names = dice.sample(list(table), dice.randint(0, most))
        return {name: named(dice.choice(table[name])) for name in names}

    def kind():
        return {"collider": named(dice.choice(BODIES))} | some(MOTION, 3) | some(OTHERS, 1)

    rules = [
        {"who": dice.choice(KINDS), "do": list(map(named, dice.sample(EFFECTS, 2)))}
        | named(dice.choice(TRIGGERS))
        for _ in range(dice.randint(0, 3))
    ]
    picture = "".join("".join(dice.choices(KINDS + "#.", [1, 1, 1, 1, 2, 16], k=7)) + "\n" for _ in range(6))
    return {
        "kinds": {name: kind() for name in KINDS}
        | {"wall": {"collider": True}, "tail": {"collider": True}, "ribbon": {}},
        "legend": {name: name for name in KINDS} | {"#": "wall", ".": []},
        "levels": picture,
        "rules": rules,
        "keys": {"fire": "space", "drop": "x"},
        "clock": dice.choice(["real", "real", "turn"]),
        "check": {},
        "parts": dice.choice([[], [], [meddle]]),
    } | some(RESOURCES, 2)


class Jumble:
    """The game of one seed, and the presses to play it with."""

    def __init__(self, seed):
        dice = random.Random(seed)
        self.settings = settings_at_random(dice)
        self.game = Game("jumble", **self.settings)
        actions = self.start().actions
        self.script = [dice.choices(actions, k=dice.choice([0, 1, 1, 1, 2])) for _ in range(40)]

    def start(self):
        return Playthrough(self.game)

    def ticks(self, play):
        """Each tick's commands, until the game has run away."""
        for commands in self.script:
            if len(play.world.entities()) > 100:
                return
            yield commands


@pytest.fixture
def for_any_game(tries):
    """Call a function with each of many games. Those that stop with a message are passed over."""

    def run(check, first=0):
        ran = 0
        for seed in range(first * tries, (first + 2) * tries):
            try:
                check(Jumble(seed))
                ran += 1
            except (LoadError, GameError):
                continue
            except Exception as error:
                error.add_note(f"in the game of seed {seed}")
                raise
        assert ran > tries

    return run
