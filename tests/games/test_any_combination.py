"""What holds of any game at all. `--tries 2000` plays many more of them."""

from itertools import combinations, product

import pytest

from ecs_games import Collider, Position
from ecs_games.components import Attached, Edge
from ecs_games.loading.levels.world_as_text import draw
from ecs_games.systems import render


def test_every_part_runs_and_draws_with_every_other(for_any_game):
    def check(jumble):
        play = jumble.start()
        for tick, commands in enumerate(jumble.ticks(play)):
            play.step(*commands)
            if tick % 20 == 0:
                before = play.world.digest()
                render(play.world), draw(play.world), play.clone().bot_commands()
                assert play.world.digest() == before

    for_any_game(check, first=0)


def covered(world, entity, x, y):
    """Worked out from the components, and not read from the index."""
    cells = {(x + dx, y + dy) for dx, dy in world.get(entity, Collider).cells}
    if (world.find(entity, Edge) or world.space.edges).rule != "wrap":
        return cells
    unseen = world.space.edges.hidden
    across, down = world.board.width + 2 * unseen, world.board.height + 2 * unseen
    return {((x + unseen) % across - unseen, (y + unseen) % down - unseen) for x, y in cells}


def solids(world):
    rows = world.query(Position, Collider)
    return {each: covered(world, each, *at.cell) for each, at, collider in rows if collider.body == "solid"}


def overlapping(world):
    found = solids(world)
    return {
        (a, b) for a, b in combinations(found, 2) if any(cell in world.board for cell in found[a] & found[b])
    }


def has_an_excuse(world, entity, other):
    """It goes with its holder, is a door to the other, or has nowhere to go."""
    if world.has(entity, Attached) or any(
        world.matches(other, name) for name in world.get(entity, Collider).admits
    ):
        return True
    taken = {cell for each, cells in solids(world).items() if each != entity for cell in cells}
    free = set(product(range(world.board.width), range(world.board.height))) - taken
    return not any(covered(world, entity, *cell) <= free for cell in free)


def test_solids_never_come_to_overlap(for_any_game):
    def check(jumble):
        play = jumble.start()
        for commands in jumble.ticks(play):
            if play.between_levels:
                play.next_level()
            # It goes through walls with its holder, as `check` warns.
            if any(play.world.has(each, Attached) for each in solids(play.world)):
                return
            world, before = play.world, overlapping(play.world)
            play.step(*commands)
            for a, b in overlapping(world) - before:
                assert has_an_excuse(world, a, b) or has_an_excuse(world, b, a), (world.tick, a, b)

    for_any_game(check, first=2)


def wake_everything(world):
    """No system sleeps, no condition is taken to be as it was, and no path or pile is remembered."""
    world.schedule.set_asleep(())
    world.entities.changes.edited(world.entities())


@pytest.mark.slow
def test_a_game_is_the_same_with_sleeping_switched_off(for_any_game):
    def check(jumble):
        sleepy, wakeful = jumble.start(), jumble.start()
        for commands in jumble.ticks(sleepy):
            wake_everything(wakeful.world)
            sleepy.step(*commands), wakeful.step(*commands)
            assert sleepy.world.events.log == wakeful.world.events.log, sleepy.world.tick
        assert sleepy.world.digest() == wakeful.world.digest()

    for_any_game(check, first=4)


@pytest.mark.slow
def test_snapshot_restore_and_continue_equals_never_having_stopped(for_any_game):
    def check(jumble):
        steady, restless = jumble.start(), jumble.start()
        for tick, commands in enumerate(jumble.ticks(steady)):
            if tick % 7 == 3:
                restless = restless.clone()
            elif tick % 7 in (0, 5):
                moment = restless.snapshot()
                for others in jumble.script[:2]:
                    restless.step(*others)
                restless.restore(moment)
            steady.step(*commands), restless.step(*commands)
            assert steady.world.events.log == restless.world.events.log, steady.world.tick
        assert steady.world.digest() == restless.world.digest()

    for_any_game(check, first=6)
