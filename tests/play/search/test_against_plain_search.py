"""The solver and `legal_actions`, against a search that knows nothing of keys, on games made at random."""

import random

import pytest

from ecs_games import Look, Playthrough, solve
from ecs_games.play.search.position_key import relevance_of
from ecs_games.play.search.transition_cache import transition_cache_for

WAYS, DEPTH = ("up", "left", "down", "right"), 5
BASE = """clock = "turn"
levels = "*.txt"
variables = { n = 0, moves = 0 }
tags = ["lit"]
components.power.n = 0
check = {}
legend = { "#" = "wall", "@" = "hero", "$" = "crate", G = "goal", o = "stone", S = "switch", "." = [] }
kinds.wall.collider = "solid"
kinds.hero = { player = true, pusher = 2, power = true }
kinds.crate = { collider = "solid", pushable = true, power = true }
kinds.stone.look = "circle"
kinds.switch = {}
kinds.goal.hidden = true
"""
RULES = [
    'who = "hero", moves = true, do = "moves +1"',
    'who = "hero", touches = "switch", do = "take hidden from goal"',
    'who = "hero", touches = "stone", do = "give hidden to goal"',
    'who = "hero", bumps = "anything", do = ["n +1", "limit n 2"]',
    'who = "hero", bumps = "anything", do = "self.n = 1 - self.n"',
    'who = "crate", moves = true, do = "self.n = 1"',
    'who = "hero", touches = "stone", do = ["remove other", "spawn stone at behind"]',
    'who = "hero", touches = "switch", do = "give lit for 3"',
    'who = "hero", touches = "switch", once = true, do = ["wait 2", "n +1"]',
    'who = "crate", touches = "stone", do = ["remove other", "remove"]',
    'who = "hero", bumps = "edge", do = "spawn stone at start"',
    'who = "hero", bumps = "edge", do = "score +10"',
    'who = "hero", touches = "stone", do = "tell \'A stone.\'"',
    'action = "up", match = "a:stone | b:stone", way = "right", into = "b | a"',
    'action = "down", do = "move stone to right"',
    'every = 3, do = "n = 1 - n"',
    'who = "hero", after = 3, do = "give lit"',
    'who = "hero", when = "self.x == 0", do = "n +1"',
    'who = "hero", bumps = "edge", chance = 0.5, do = "n +1"',
]
GUARDS = [
    *("1", "no goal is hidden", "n == 2", "hero.n", "crate.n", "stone.x >= 2", "crate.y == 0", "hero is lit"),
    *("hero faces up", "moves == 4", "score > 10", "count(stone) != 2"),
]
EDGES = ['"block"', '"block"', '"wrap"', '{ rule = "wrap", hidden = 1 }']
PYTHON = [
    'world.tick == 4 and world.at(*here, "goal")',
    'world.get(world.every("stone")[0], Look).shape == "star" and world.at(*here, "goal")',
    'world.variables["mo" + "ves"] == 3 and world.at(*here, "goal")',
    'world.get(world.every("hero")[0], Velocity).last == LEFT and world.at(*here, "goal")',
]
SYSTEM = """from ecs_games import *

@system(Phase.RULES)
def bot(world):
    here = world.cell_of(world.every("hero")[0])
    for stone in world.at(*here, "stone"):
        world.add(stone, Look("star"))
    if world.count("stone") and {}:
        world.status = "won"
"""


def picture(dice, cells):
    text = "".join(dice.sample(cells, len(cells)))
    return "".join(text[at : at + 4] + "\n" for at in range(0, len(text), 4))


def random_game(seed, write):
    """Each seed gives one of four sorts: only pushing, any rules, linked rooms, or Python."""
    dice, sort = random.Random(seed), seed % 4
    text, rules = BASE + f"edges = {dice.choice(EDGES)}\n", dice.sample(RULES, 4)
    ending = f'who = "hero", touches = "goal", if = "{dice.choice(GUARDS)}", do = "win"'
    if sort == 0:
        text, rules = text + 'win = "every goal has crate"\n', RULES[:1]
        write("g/1.txt", picture(dice, "@$$G#......."))
    elif sort == 1:
        rules.append(ending)
        write("g/1.txt", picture(dice, "@$$GooS."))
    elif sort == 2:
        text += "remember = true\n"
        write("g/1.txt", '+++\nneighbors.right = "2"\n+++\n' + picture(dice, "@oS."))
        write("g/2.txt", f'+++\nneighbors.left = "1"\nrules = [{{ {ending} }}]\n+++\n' + picture(dice, "Go.."))
    else:
        write("g/systems.py", SYSTEM.format(dice.choice(PYTHON)))
        write("g/1.txt", picture(dice, "@Goo"))
    text += f"rules = [{', '.join(f'{{ {rule} }}' for rule in rules)}]"
    return Playthrough(write("g/game.toml", text).parent)


def take(play, way):
    play.step(way)
    while play.status == "playing" and (play.between_levels or play.world.schedule.frozen):
        if play.world.status == "won":
            return
        play.next_level() if play.between_levels else play.step()


def plain_search(play):
    """The fewest moves, if they are within DEPTH. Only the very same states, at one depth, are taken as one."""
    frontier = [(play.snapshot(), ())]
    for depth in range(1, DEPTH + 1):
        found = {}
        for moment, rooms in frontier:
            for way in WAYS:
                play.restore(moment)
                before = play.number, play.world.digest()
                take(play, way)
                world = play.world
                if world.status == "won":
                    return depth
                left = rooms if play.number == before[0] else (*rooms, before, way)
                looks = [(entity, look.shape) for entity, look in world.query(Look)]
                state = world.digest(), str(looks), *world.every("hidden"), left, str(world.events.log)
                if world.status == "playing" and state not in found:
                    found[state] = play.snapshot(), left
        frontier = list(found.values())
    return None


def check(play):
    fewest = plain_search(play.clone())
    answer = solve(play, states=10_000 if fewest else 150)
    for action in answer.actions:
        take(play, action)
    is_won = play.world.status == "won"
    if fewest is None:
        assert not is_won or len(answer.actions) > DEPTH
    else:
        assert (answer.result, len(answer.actions), is_won) == ("solved", fewest, True)
    return fewest, answer.result


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.slow_except("4", "7", "9", "14")
def test_the_solver_finds_what_a_plain_search_does(write, seed):
    check(random_game(seed, write))


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.slow_except("0", "1", "2", "3")
def test_a_move_that_is_not_legal_does_nothing_or_what_a_legal_one_does(write, seed):
    def seen(play):
        world = play.world
        things = [[*map(repr, world.entities.components(each).values())] for each in world.entities()]
        things = [sorted(part for part in thing if not part.startswith("Velocity")) for thing in things]
        return things, dict(world.variables), world.status

    play, dice = random_game(seed, write), random.Random(seed)
    while play.world.tick < 4 and play.world.status == "playing":
        outcomes = [seen(play), *(seen(play.after(action)) for action in play.legal_actions())]
        assert all(seen(play.after(way)) in outcomes for way in WAYS)
        take(play, dice.choice(WAYS))


def test_sokoban_uses_the_transition_cache_and_a_rule_that_acts_turns_it_off(puzzle):
    def has_cache(play):
        return transition_cache_for(play.world, relevance_of(play), play.actions) is not None

    assert has_cache(Playthrough("sokoban"))
    assert has_cache(puzzle("@$.G", win="every goal has crate"))
    assert not has_cache(puzzle("@$.G", win="some goal has hero"))
    assert not has_cache(puzzle("@$^G", {"who": "crate", "touches": "pit", "do": "remove"}, win="no crate"))
