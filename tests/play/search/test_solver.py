from collections import deque

import pytest

from ecs_games import Game, GameError, Phase, Playthrough, load_game, solve, system
from ecs_games.play.scripts import by_script, parse_script
from ecs_games.play.search.solver import Answer, Budget, Solver
from ecs_games.play.search.verdicts import verdict_of

KEYS = [
    {"who": "hero", "touches": "key", "do": ["remove other", "keys +1"]},
    {"who": "hero", "bumps": "door", "if": "keys > 0", "do": ["remove other", "keys -1"]},
]
PITS = [
    {"who": "crate", "touches": "pit", "do": ["remove other", "remove"]},
    {"who": "hero", "touches": "pit", "do": "lose"},
]


def solved(play, **budget):
    solver = Solver(play, Budget(**budget))
    solver.work()
    return solver


def wins(play, solver):
    script = parse_script(solver.script, play.actions)
    for _, commands in zip(range(max(script) + 1), by_script(play, script), strict=False):
        play.step(*commands)
    return play.world.status == "won"


def fewest_moves(rows):
    """Sokoban by itself, to check the solver against."""
    width = max(map(len, rows))
    cells = "".join(row.ljust(width) for row in rows)
    crates, goals = (sum(1 << at for at, char in enumerate(cells) if char in chars) for chars in ("$*", ".*+"))
    moves = {(cells.replace("+", "@").index("@"), crates): 0}
    queue = deque(moves)
    while queue:
        keeper, crates = state = queue.popleft()
        for way in -width, -1, width, 1:
            step, beyond, pushes = keeper + way, keeper + 2 * way, crates >> keeper + way & 1
            if cells[step] == "#" or (pushes and (crates >> beyond & 1 or cells[beyond] == "#")):
                continue
            following = step, crates ^ (1 << step | 1 << beyond) if pushes else crates
            if following[1] == goals:
                return moves[state] + 1
            if following not in moves:
                moves[following] = moves[state] + 1
                queue.append(following)
    return None


@pytest.mark.parametrize("number", range(1, len(load_game("sokoban").levels) + 1))
@pytest.mark.slow
def test_every_shipped_sokoban_level_is_solved_in_the_fewest_moves(number):
    play = Playthrough("sokoban", first=number)
    solver = solved(play, seconds=10**6)
    assert (solver.result, len(solver.moves)) == ("solved", fewest_moves(play.level.rows))
    assert wins(play, solver)
    assert sum(map(str.isupper, solver.moves)) == play.world.variables["pushes"]
    assert not solver.uses_dice


def test_solve_answers_a_program():
    assert solve(Playthrough("sokoban").after("up")) == Answer("solved", ["down", "right", "right"], 15, False)
    assert solve(Playthrough("2048"), states=9) == Answer("gave_up", [], 9, True)


def test_solve_explains_a_name_in_place_of_a_playthrough():
    with pytest.raises(TypeError, match="takes a Playthrough"):
        solve("sokoban")


def test_it_proves_that_there_is_no_solution(puzzle):
    solver = solved(puzzle("@.$/G..", win="every goal has crate"))
    assert (solver.result, solver.states, solver.moves) == ("unsolvable", 5, None)


@pytest.mark.parametrize("budget", [{"states": 50}, {"megabytes": 0.01}, {"seconds": 0}])
def test_it_gives_up_at_each_part_of_its_budget(budget):
    solver = solved(Playthrough("sokoban", first=4), **budget)
    assert (solver.result, [solver.spent], solver.actions) == ("gave_up", list(budget), [])
    assert solver.work() == "gave_up"


def test_it_works_in_slices_from_where_the_game_stands_and_leaves_that_alone():
    play = Playthrough("sokoban")
    play.step("up")
    digest, solver, slices = play.world.digest(), Solver(play), 1
    while solver.work(0) is None:
        slices += 1
    assert (solver.script, slices > 5, play.world.digest()) == ("1:down 2:right 3:right", True, digest)


@pytest.mark.parametrize(
    ("picture", "rules", "settings", "moves"),
    [
        ("k.@DG", KEYS, {"variables": {"keys": 0}}, "llrrrrr"),
        ("@$^G", PITS, {}, "Rrr"),
        ("@.^G", PITS, {}, None),
        ("@...G", [{"after": 3, "do": "lose"}], {}, None),
        ("@^.G", [{"every": 5, "do": "remove pit"}, PITS[1]], {}, "uuuuurrr"),
        ("@kG", [{"who": "hero", "touches": "key", "do": "tell 'Hello'"}], {}, "rr"),
        ("@^G/...", [{"who": "hero", "touches": "pit", "do": "restart"}], {}, "drru"),
        ("G#@", [], {"edges": "wrap"}, "r"),
    ],
)
def test_it_goes_by_a_games_own_rules(puzzle, picture, rules, settings, moves):
    play = puzzle(picture, *rules, **settings)
    solver = solved(play)
    assert (solver.result, solver.moves) == ("solved" if moves else "unsolvable", moves)
    assert moves is None or wins(play, solver)


def test_a_strong_pusher_tries_again_when_the_far_end_of_a_row_is_cleared(puzzle):
    rule = {"who": "hero", "bumps": "door", "do": "remove other"}
    play = puzzle("@$$DG/....#", rule, kinds={"hero": {"pusher": 2}}, win="every goal has crate")
    assert solved(play).moves == "drrrullluRR"


def test_a_win_that_comes_after_words_is_in_the_script(puzzle):
    play = puzzle("@k", {"who": "hero", "touches": "key", "do": ["tell 'At last'", "win"]})
    solver = solved(play)
    assert (solver.actions, wins(play, solver)) == (["right"], True)


def test_clicks_and_keys_are_tried_too(puzzle):
    rules = {"click": "door", "do": "remove"}, {"action": "dig", "do": "remove wall"}
    play = puzzle("@D#G", *rules, keys={"dig": "space"})
    solver = solved(play)
    assert (solver.moves, sorted(solver.actions)) == (None, ["@1,0", "dig", "right", "right", "right"])
    assert wins(play, solver)


def test_it_says_when_dice_are_thrown(puzzle):
    rule = {"who": "hero", "bumps": "door", "chance": 0.3, "do": "remove other"}
    lengths = set()
    for seed in range(5):
        solver = solved(play := puzzle("@DG", rule, seed=seed))
        lengths.add(len(solver.actions))
        assert (solver.uses_dice, wins(play, solver)) == (True, True)
    assert len(lengths) > 1


def test_so_it_does_where_cancel_takes_the_throw_back(puzzle):
    rule = {"who": "hero", "moves": True, "chance": 0.5, "do": "cancel"}
    answers = [solve(puzzle("@G", rule, seed=seed)) for seed in range(5)]
    assert {(each.result, each.uses_dice) for each in answers} == {("solved", True), ("unsolvable", True)}


CORRIDOR = """from ecs_games import generator

@generator(size=(5, 1), least=(2, 1))
def corridor(dice, width, height):
    return ["@" + "." * dice.below(3) + "G"]
"""


@pytest.mark.parametrize(
    ("level", "is_random"),
    [
        ('+++\ngenerator = "corridor"\n+++\n', True),
        ('+++\nrules = [{ event = "start", chance = 0.5, do = "remove goal" }]\n+++\n@.G\n', True),
        ("@.G\n", False),
    ],
    ids=["generated", "with a random start", "drawn"],
)
@pytest.mark.parametrize("first", [1, 2], ids=["in a later room", "in this level"])
def test_so_it_does_where_a_level_is_made_at_random(write, level, is_random, first):
    write("game/1.txt", '+++\nneighbors.right = "2"\n+++\n@.\n'), write("game/2.txt", level)
    write("game/corridor.py", CORRIDOR)
    game = """clock = "turn"\nlevels = "*.txt"\nremember = true\nlegend = { "@" = "hero", G = "goal", "." = [] }
kinds = { hero.player = true, goal = {} }\nrules = [{ who = "hero", touches = "goal", do = "win" }]"""
    play = Playthrough(write("game/game.toml", game).parent, first=first)
    assert solve(play, states=60).uses_dice == is_random


def test_going_on_to_the_next_level_wins_this_one(write):
    game = """clock = "turn"\nlevels = ["@ >\\n", "@ \\n"]\nlegend = { "@" = "hero", ">" = "stairs" }
kinds = { hero.player = true, stairs = {} }\nrules = [{ who = "hero", touches = "stairs", do = "go next" }]"""
    assert solved(Playthrough(write("game.toml", game))).moves == "rr"


def test_a_game_in_real_time_is_refused():
    with pytest.raises(GameError, match="not played in turns"):
        Solver(Playthrough("snake"))


def levels(*pictures, rules, first=1, **settings):
    legend, kinds = {"@": "hero", "^": "pit", "G": "goal"}, {"hero": {"player": True}, "pit": {}, "goal": {}}
    rules = [{"who": "hero", "touches": kind, "do": effect} for kind, effect in rules.items()]
    pictures = [each + "\n" for each in pictures]
    game = Game("levels", clock="turn", levels=pictures, legend=legend, kinds=kinds, rules=rules, **settings)
    return Playthrough(game, first=first)


@pytest.mark.parametrize(
    ("effect", "settings", "only_leads_on"),
    [
        ("level +1", {}, False),
        ("level = 3", {}, False),
        ("level +1", {"remember": True}, False),
        ("go next", {"keep_player": True}, False),
        ("go next", {"remember": True}, True),
    ],
)
def test_so_does_any_other_way_to_a_later_level(effect, settings, only_leads_on):
    solver = solved(levels("@ G", "@^", "@^", rules={"goal": effect, "pit": "go previous"}, **settings))
    assert (solver.moves, solver.only_leads_on) == ("rr", only_leads_on)


def test_to_win_an_earlier_level_does_not_solve_this_one():
    assert solved(levels("@G", "@^", rules={"pit": "level -1", "goal": "win"}, first=2)).result == "unsolvable"


def test_a_level_that_starts_solved_is_said_to_be(puzzle):
    solver = solved(puzzle("@..", win="no key"))
    assert (solver.result, solver.moves) == ("solved", "")
    assert verdict_of(solver) == "it starts solved, before any move."


def test_a_win_that_holds_only_until_something_comes_is_searched_for(puzzle):
    rule = {"who": "hero", "bumps": "edge", "do": "spawn key at right"}
    solver = solved(play := puzzle("@..", rule, KEYS[0], variables={"keys": 0}, win="no key"))
    assert (solver.moves, wins(play, solver)) == ("ur", True)


def test_a_click_on_nothing_lets_a_turn_pass(puzzle):
    rules = {"click": "key", "do": "lose"}, {"action": "any_way", "do": "lose"}, {"after": 1, "do": "win"}
    assert solved(puzzle("k#", *rules)).actions == ["@1,0"]


def test_a_counter_that_decides_what_is_on_top_for_a_click_is_relevant(puzzle):
    rules = {"action": "up", "do": "n +1"}, {"click": "anything", "if": "self is key", "do": "win"}
    kinds = {"key": {"looks": {"n == 2": "star"}}, "pit": {"look": {"shape": "dot", "layer": 1}}}
    play = puzzle("k#", {"event": "start", "do": "spawn pit at key"}, *rules, kinds=kinds, variables={"n": 0})
    assert solved(play).actions == ["up", "up", "@0,0"]


def test_a_drag_is_tried_to_any_cell_that_a_later_rule_asks_about(puzzle):
    rules = {"drag": "key", "match": "self | other", "into": "other | self"}, {"drag": "key", "do": "run try"}
    steps = {"try": [{"if": "other is pit", "do": "win"}]}
    assert solved(puzzle("k#..^#", *rules, steps=steps)).actions == ["@0,0>4,0"]


@system(Phase.RULES)
def take_a_late_click(world):
    if world.tick == 2 and (1, 0) in getattr(world.controls, "right_" + "clicks"):
        world.status = "won"


def test_clicks_are_tried_where_python_reads_them(puzzle):
    assert solved(puzzle("@#", parts=[take_a_late_click])).actions[2:] == ["@1,0,right"]


@system(Phase.RULES)
def expect_a_key(world):
    if world.controls.pressed[0] == "down":
        world.status = "won"


def test_python_need_not_be_ready_for_a_turn_with_no_input(puzzle):
    assert solved(puzzle("@#", parts=[expect_a_key])).moves == "d"


def test_a_function_as_the_win_is_python_too(puzzle):
    assert solved(puzzle("@#", win=lambda world: world.tick == 2)).moves == "uuu"


@system(Phase.RULES)
def idle(world):
    pass


def test_with_python_it_takes_a_declaration_to_prove_that_there_is_no_way(puzzle):
    assert solved(puzzle("@#G", parts=[idle]), states=40).result == "gave_up"
    assert solved(puzzle("@#G", parts=[idle], search_ignores={"tick": True}), states=40).result == "unsolvable"
