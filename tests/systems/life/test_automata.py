import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecs_games.components import Automaton
from ecs_games.systems import evolve
from ecs_games.systems.life.bitboards import live_cells, paint, step

counts = st.frozensets(st.integers(1, 8)).map(sorted).map(tuple)
rules = st.one_of(st.just(((3,), (2, 3))), st.tuples(counts, counts))
grids = st.sampled_from([(None, False), ((9, 7), True), ((9, 7), False), ((1, 2), True), ((14, 6), True)])


def by_sets(cells, automaton):
    around = [(x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    if automaton.size:
        width, height = automaton.size
        around = [
            (x % width, y % height)
            for x, y in around
            if automaton.wraps or (0 <= x < width and 0 <= y < height)
        ]
    tally = Counter(around)
    return {c for c in {*tally, *cells} if tally[c] in (automaton.survives if c in cells else automaton.born)}


@settings(max_examples=150)
@given(st.sets(st.tuples(st.integers(-5, 8), st.integers(-5, 6)), min_size=15), rules, grids)
def test_bit_operations_agree_with_counting(cells, rule, grid):
    automaton = Automaton("cell", *rule, size=grid[0], wraps=grid[1])
    paint(automaton, [(x, y, 1) for x, y in cells])
    cells = set(live_cells(automaton))
    for _ in range(4):
        cells = by_sets(cells, automaton)
        step(automaton)
        assert set(live_cells(automaton)) == cells


@pytest.mark.parametrize("wraps", [True, False])
@pytest.mark.parametrize("rule", [((3,), (2, 3)), ((1, 6), (0, 2))])
def test_a_large_grid_has_no_seams_between_its_bands(rule, wraps):
    automaton, dice = Automaton("cell", *rule, size=(2000, 150), wraps=wraps), random.Random(1)
    cells = {(x, y) for x in (*range(6), *range(1994, 2000)) for y in range(150) if dice.random() < 0.4}
    paint(automaton, [(x, y, 1) for x, y in cells])
    step(automaton)
    assert set(live_cells(automaton)) == by_sets(cells, automaton)


def test_far_apart_life_takes_no_more_room():
    automaton = Automaton("cell")
    paint(automaton, [(10, 10, 3), (10**8, -(10**8), 3)])
    step(automaton)
    assert (len(set(live_cells(automaton))), len(automaton.tiles)) == (6, 2)


def test_a_tick_is_an_edit_or_a_generation(world_from):
    world = world_from("x = 0, y = 0\n!", "life")
    world.run(evolve, press="@1,1 @2,1 @3,1 @4,1")
    world.run(evolve, press="@4,1")
    world.run(evolve, ticks=3)
    [(_, automaton)] = world.query(Automaton)
    assert (len({x for x, _ in live_cells(automaton)}), world.variables["generation"]) == (1, 3)
    world.run(evolve, press="fill")
    assert 400 < len(list(live_cells(automaton))) < 750
    world.run(evolve, press="clear")
    assert automaton.tiles == {}
