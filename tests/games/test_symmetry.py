"""Motion favours no direction and no speed. `--tries 2000` plays many more games."""

import random
from collections import Counter
from itertools import combinations

from ecs_games import Blocked, Collider, Game, Kind, Phase, Position, Touched, Velocity, system
from ecs_games.components import Carrier, Portal, Pushable, Pusher
from ecs_games.components.values import DIRECTIONS, DOWN, STILL
from ecs_games.core.events import Crowded

SIDE = 7
NAMES = {way: name for name, way in DIRECTIONS.items()}
WAYS = [(0, -1), (-1, 0), (0, 1), (1, 0)]
SHAPES = [[(0, 0)]] * 4 + [[(0, 0), (1, 0)], [(0, 0), (0, 1), (1, 1)]]
EFFECTS = [
    "turn back",
    "move to ahead",
    "respawn",
    "remove",
    "spawn b at behind",
    "give c for 0.1",
    "move to start",
]


def as_it_is(x, y):
    return x, y


def left_to_right(x, y):
    return -x, y


def upside_down(x, y):
    return x, -y


def on_its_side(x, y):
    return y, x


def image_of(cell, mirror):
    middle = SIDE // 2
    x, y = mirror(cell[0] - middle, cell[1] - middle)
    return x + middle, y + middle


def kind_at_random(dice, mirror, speeds, falls):
    """A mover jumps, since the middle of a glider's cell is off centre, as in the arcade."""

    def named(way):
        return NAMES[mirror(*way)]

    cells = [list(mirror(*cell)) for cell in dice.choice(SHAPES)]
    kind = {"collider": {"body": dice.choice(["solid", "solid", "sensor"]), "cells": cells}}
    if dice.random() < 0.75:
        kind["velocity"] = f"{named(dice.choice(WAYS))} {dice.choice(speeds)} jump"
        kind |= dice.choice(
            [
                *({}, {}, {"ai": "patrol"}, {"player": "step"}, {"player": "steer"}, {"player": "drive"}),
                *({"carrier": dice.choice("abc")}, {"formation": named(dice.choice(WAYS))}),
                {"trail": "wall 2"} if len(cells) == 1 else {},
            ]
        )
    extras = [{"pushable": True}, {"edge": dice.choice(["wrap", "bounce", "remove"])}, {}, {}]
    extras += [{"pusher": 2} if "velocity" in kind else {}, {"falls": dice.choice(speeds)} if falls else {}]
    return kind | dice.choice(extras) | dice.choice(extras)


def lay_out(seed, mirror, *, keep_ages, falls=False, speeds=(30, 60, 60, 120), movers=9, rules=0, parts=()):
    """A seed's world in a mirror. Unless they keep ages, things are made in reading order."""
    dice = random.Random(seed)
    kinds = {name: kind_at_random(dice, mirror, speeds, falls) for name in "abc"}
    kinds |= {"wall": {"collider": "solid"}, "door": {"collider": {"admits": "a"}}, "gate": {"portal": True}}
    # What has no velocity faces up in any mirror.
    facing = [name for name in "abc" if "velocity" in kinds[name]]
    rules = [
        {"who": dice.choice(facing), dice.choice(["touches", "bumps"]): "anything", "do": dice.choice(EFFECTS)}
        for _ in range(rules if facing else 0)
    ]
    edges = dice.choice(["block", "wrap", "bounce", "remove"])
    picture = ("." * SIDE + "\n") * SIDE
    legend = {".": [], "c": "coin"}
    settings = {"edges": edges, "check": {}, "parts": parts, "legend": legend, "levels": picture}
    game = Game("mirror", kinds=kinds | {"coin": {}}, rules=rules, **settings)
    names = [*dice.choices("abc", k=movers), *dice.choice([[], ["gate"] * 2]), "door", *["wall", "coin"] * 3]
    world, drawn, taken = game.world(game.levels[0], started=False), [], set()
    for name in names:
        x, y = cell = image_of((dice.randrange(SIDE - 1), dice.randrange(SIDE - 1)), mirror)
        cells = {(x + dx, y + dy) for dx, dy in (world.kinds[name].find(Collider) or Collider()).cells}
        if taken.isdisjoint(cells):
            taken |= cells
            drawn.append((cell, name))
    for cell, name in drawn if keep_ages else sorted(drawn, key=lambda each: each[0][::-1]):
        world.place(name, *cell)
    world.schedule.start()
    return world


def seen_in(world, mirror):
    return Counter((kind.name, image_of(at.cell, mirror)) for _, at, kind in world.query(Position, Kind))


def compare(seed, keep_ages, has_a_tie, parts=()):
    """The number of ticks for which the two were compared."""
    dice = random.Random(seed)
    mirror = dice.choice([left_to_right, left_to_right, upside_down, on_its_side])
    options = {"keep_ages": keep_ages, "falls": mirror is left_to_right, "parts": parts, "rules": 2 * keep_ages}
    real, image = lay_out(seed, as_it_is, **options), lay_out(seed, mirror, **options)
    for tick in range(20):
        way = dice.choice(WAYS)
        real.step(NAMES[way]), image.step(NAMES[mirror(*way)])
        if has_a_tie(real) or has_a_tie(image) or len(real.entities()) > 40:
            return tick
        assert seen_in(real, as_it_is) == seen_in(image, mirror), f"seed {seed}, tick {tick}"
        for event in (Touched, Blocked):
            assert len(real.events(event)) == len(image.events(event)), f"seed {seed}, tick {tick}"
    return 20


def has_made_room(world):
    """Of cells that are equally near, it takes the first by the compass."""
    return bool(world.events(Crowded))


def test_a_mirror_image_with_the_same_ages_plays_as_a_mirror_image(tries):
    assert sum(compare(seed, True, has_made_room) for seed in range(2 * tries)) > 20 * tries


class Tie:
    """Age decides something in this tick."""


def cells_of(world, entity, way=STILL):
    x, y = world.get(entity, Position).cell
    shape = (world.find(entity, Collider) or Collider()).cells
    return {((x + dx + way[0]) % SIDE, (y + dy + way[1]) % SIDE) for dx, dy in shape}


def wanted_by(world, entity, way):
    """The cells that it would be in, with those of all that it might push or carry."""
    party, pushes = [entity], world.has(entity, Pusher)
    for member in party:
        pushed = [e for cell in cells_of(world, member, way) for e in world.at(*cell, Pushable) if pushes]
        riders = [e for cell in cells_of(world, member) for e in world.at(*cell) if world.has(member, Carrier)]
        party += [each for each in dict.fromkeys(pushed + riders) if each not in party]
    cells = {cell for member in party for cell in cells_of(world, member, way)}
    return {"a portal" if world.at(*cell, Portal) else cell for cell in cells} | set(party)


def note_ties(world, ways):
    """Two want one cell, or want to move one thing."""
    wishes = [wanted_by(world, entity, way) for entity, way in ways.items() if way != STILL]
    if any(mine & theirs for mine, theirs in combinations(wishes, 2)):
        world.emit(Tie())


@system(Phase.THINK, last=True, each_cell=True)
def ties_in_walking(world):
    note_ties(world, {entity: velocity.nudge or velocity.heading for entity, velocity in world.query(Velocity)})


@system(before="fall", each_cell=True)
def ties_in_falling(world):
    note_ties(world, dict.fromkeys(world.every("falling"), DOWN))


def test_a_mirrored_level_plays_as_a_mirror_image_until_age_decides_something(tries):
    def has_a_tie(world):
        return has_made_room(world) or bool(world.events(Tie))

    assert (
        sum(compare(seed, False, has_a_tie, [ties_in_walking, ties_in_falling]) for seed in range(4 * tries))
        > 10 * tries
    )


def compare_speeds(seed):
    """The number of ticks before a bump, which ends a mover's tick and so costs the faster one more."""
    slow, fast = (lay_out(seed, as_it_is, keep_ages=True, speeds=[speed], movers=3) for speed in (60, 180))
    for tick in range(6):
        fast.step()
        log = [event for _ in range(3) for event in slow.step() or slow.events.log]
        if any(isinstance(event, Blocked | Crowded) for event in log):
            return tick
        assert fast.events.log == log, f"seed {seed}, tick {tick}"
    return 6


def test_three_cells_in_one_tick_come_to_the_same_as_one_in_each_of_three(tries):
    assert sum(map(compare_speeds, range(4 * tries))) > 2 * tries
