import random

import pytest

from ecs_games import Cancelled, Fired, GameError, Moved, find_matches, run_step
from ecs_games.core import limits
from ecs_games.rules.patterns import searching

SLIDE = {"match": "a:tile | empty", "way": "input", "into": "empty | a"}
MERGE = {"match": "a:tile | b:tile", "way": "input", "if": "a.n == b.n", "into": "empty | a", "do": "a.n *2"}


@pytest.mark.parametrize(
    ("board", "pattern", "way", "count"),
    [
        ("oo.", "stone | stone", None, 2),
        ("oo.", "stone | stone", "right", 1),
        ("o. / .o", "stone | stone", None, 0),
        ("o. / .o", "stone | stone", "diagonal", 2),
        ("oo / oo", "stone | stone", "eight", 12),
        ("o_#.", "empty", None, 2),
        ("oO.", "stone floor", None, 1),
        ("12o", "a:tile value", None, 2),
        ("oO.", "stone no floor", None, 1),
        ("o.#", "no stone", None, 2),
        ("o.#", "collider", None, 1),
        ("... / .o. / o..", "stone | edge", None, 2),
        ("o.r", "stone | any | ruby", None, 1),
        ("oo / or", "stone | stone / stone | ruby", None, 1),
        ("oo / ro", "stone | stone / stone | ruby", None, 0),
        ("oo / ro", "stone | stone / stone | ruby", "four", 1),
        ("rooor", "ruby | stone+ | ruby", None, 2),
        ("oorr#", "a:any | like a", None, 0),
        ("oorro", "a:look | like a", "right", 2),
        ("ooorr", "a:look | like a+ | ruby", "right", 2),
        ("rr", "ruby | stone+ | ruby", None, 0),
        ("ro.or", "ruby | stone+ | ruby", None, 0),
        ("oo.o", "stone+ | empty", "right", 2),
    ],
)
def test_where_a_pattern_fits(game_of, board, pattern, way, count):
    assert len(find_matches(game_of(board).world, pattern, way=way)) == count


def test_a_pattern_goes_round_a_board_that_wraps_but_does_not_meet_itself(game_of):
    world = game_of("o.o", edges="wrap").world
    assert [match.cells for match in find_matches(world, "stone | stone", way="right")] == [((2, 0), (0, 0))]
    assert find_matches(world, "stone | stone", way="down") == []


@pytest.mark.parametrize(
    ("before", "match", "into", "after"),
    [
        ("o.", "a:stone | empty", "empty | a", ".o"),
        ("O_", "a:stone | empty", "empty | a", "_o"),
        ("12", "a:tile | b:tile", "b | a", "21"),
        ("12", "tile | tile", "tile | ruby", "1r"),
        ("12", "tile | tile", "any | empty", "1."),
        ("o#", "stone | any", "stone | ruby", "or"),
        ("roor", "ruby | stone+ | ruby", "ruby | ruby | ruby", "rrrr"),
        ("ro", "a:ruby | stone", "a | like a", "rr"),
        ("ooo", "stone | stone", "ruby | empty", "or."),
        ("1. / ..", "a:tile | empty / empty | empty", "empty | ruby / empty | a", ".r / .1"),
    ],
)
def test_rewriting(game_of, seen, before, match, into, after):
    assert seen(game_of(before, {"event": "start", "match": match, "way": "right", "into": into})) == after


def test_what_is_moved_keeps_its_identity_and_says_so(game_of):
    game = game_of("3.", {"action": "any_way"} | SLIDE)
    tile = game.entity("tile")
    game.moves("r")
    assert game.events(Moved) == [Moved(tile, (0, 0), (1, 0), (1, 0))]
    assert [event.cells for event in game.events(Fired)] == [((0, 0), (1, 0))]


def test_what_is_rewritten_onto_something_touches_it(game_of):
    jump = {"action": "go", "match": "a:stone | any | ruby", "into": "empty | any | a ruby"}
    game = game_of("o.r", jump, {"who": "stone", "touches": "ruby", "do": "score +1"})
    game.press("go")
    game.tick(3)
    assert game.score == 1


@pytest.mark.parametrize(
    ("before", "way", "after"),
    [("2222", "left", "4.4."), ("2222", "right", ".4.4"), ("222", "left", "4.2"), ("222", "right", "2.4")],
)
def test_a_rewrite_claims_its_cells_from_the_leading_edge(game_of, seen, before, way, after):
    game = game_of(before, steps={"merge": [MERGE]})
    game.run("merge", way)
    assert seen(game) == after


def test_matches_with_only_effects_overlap(game_of):
    rule = {"event": "start", "match": "a:stone | stone | b:stone", "way": "right", "do": ["v +1", "remove a"]}
    assert game_of("ooooo", rule).value("v") == 3


def test_a_guard_holds_for_a_whole_run_and_effects_reach_all_of_it(game_of, seen):
    rule = {"match": "a:stone | b:tile+", "if": "b.n < 3", "do": ["b.n +4", "v +count(b)"]}
    game = game_of("o1231", {"event": "start"} | rule)
    assert (seen(game), game.value("v")) == ("o5631", 2)


def test_a_pattern_beside_a_trigger_is_about_self(game_of, seen):
    game = game_of("ooo.o", {"click": "stone", "match": "self | a:stone", "into": "self | ruby"})
    game.click(1, 0)
    game.tick()
    assert seen(game) == "ror.o"


def test_the_names_of_a_match_outlast_a_wait(game_of, seen):
    game = game_of("12.3", {"action": "go", "match": "a:tile | empty", "do": ["wait 2", "remove a"]})
    game.press("go")
    game.tick()
    assert seen(game) == "12.3"
    game.tick(3)
    assert seen(game) == "1..."


def test_one_is_picked_evenly_from_those_that_pass(game_of):
    step = [{"match": "a:tile", "if": "a.x != 2", "pick": "one", "repeat": 900, "do": "a.n +1"}]
    game = game_of("1111", steps={"pick": step})
    game.run("pick")
    counts = [game.value(f"sum(tile.n if x == {x})") - 1 for x in range(4)]
    assert (counts.pop(2), sum(counts)) == (0, 900)
    assert all(250 < count < 350 for count in counts)


@pytest.mark.parametrize("seed", range(4))
def test_a_match_that_failed_is_tried_again_when_a_variable_changes(game_of, seen, seed):
    rule = {"match": "a:tile", "if": "a.n == v + 1", "pick": "one", "repeat": 6, "into": "ruby", "do": "v +1"}
    game = game_of("362514", steps={"count_up": [rule]}, seed=seed)
    game.run("count_up")
    assert (seen(game), game.value("v")) == ("rrrrrr", 6)


def test_results_are_drawn_by_weight(game_of):
    rule = {"event": "start", "match": "empty", "into": {"stone": 9, "ruby": 1, "wall": 0}}
    game = game_of(" / ".join(["." * 40] * 25), rule)
    assert (game.value("stone + ruby"), 70 < game.value("ruby") < 130) == (1000, True)


def test_repeating_stops_when_there_is_nothing_left_to_match(game_of, seen):
    assert (
        seen(game_of("..", {"event": "start", "match": "empty", "pick": "one", "repeat": 5, "into": "stone"}))
        == "oo"
    )


def test_a_rewrite_to_the_same_is_no_change(game_of, seen):
    rule = {"event": "start", "match": "a:tile", "repeat": True, "into": "a", "do": "a.n = 4"}
    assert seen(game_of("12", rule)) == "44"


def test_a_step_is_run_for_each_and_settled(game_of, seen):
    steps = {"slide": [SLIDE], "grow": [{"do": "self.n +self.x"}]}
    game = game_of("1.2...", {"action": "any_way", "do": ["settle slide", "run grow tile"]}, steps=steps)
    game.moves("r")
    assert seen(game) == "....57"
    run_step(game.world, "slide", "left")
    assert seen(game) == "...5.7"


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ({"loop": [{"do": "run loop"}]}, "over 30 deep"),
        ({"loop": [{"do": ["run loop", "run loop"], "if": "v < 20"}, {"do": "v = 0"}]}, "over 30 deep"),
        ({"loop": [{"match": "a:stone | empty", "into": "empty | a"}, {"do": "v +1"}]}, "never comes to rest"),
    ],
)
def test_endless_steps_are_stopped(game_of, monkeypatch, steps, message):
    monkeypatch.setattr(limits, "REWRITES", 200)
    with pytest.raises(GameError, match=message):
        game_of("o.", steps=steps).run("loop", settle=True)


def test_cancel_takes_back_the_whole_turn_with_its_dice(game_of, seen):
    rules = [{"action": "right", "do": ["v +1", "spawn ruby at random", "remove stone", "cancel", "w +1"]}]
    game = game_of("@..o", *rules, {"every": 1, "do": "score +1"})
    dice = game.world.random.state
    game.press("right")
    game.tick()
    assert (seen(game), game.value("v + w + score"), game.world.random.state) == ("@..o", 0, dice)
    assert (len(game.events(Cancelled)), game.world.tick) == (1, 1)
    game.tick()
    assert game.score == 1


def test_changed_counts_entities_in_this_tick_alone(game_of):
    game = game_of("12o", {"action": "go", "do": ["tile.n = 2", "remove stone", "v = changed"]})
    counts = []
    for _ in range(2):
        game.press("go")
        game.tick()
        counts.append(game.value("v"))
    assert counts == [2, 0]


def test_each_button_and_a_drag_have_their_own_rules(game_of, seen):
    game = game_of(
        "123",
        {"click": "tile", "do": "self.n +1"},
        {"click": "tile", "button": "right", "do": "self.n +5"},
        {"drag": "tile", "match": "self | other", "into": "other | self"},
    )
    game.click(0, 0), game.click(1, 0, "right"), game.drag((0, 0), (2, 0)), game.tick()
    assert seen(game) == "273"
    game.drag((2, 0), (1, 0)), game.tick()
    assert seen(game) == "237"


def test_self_or_other_can_be_asked_to_be_of_a_kind(game_of, seen):
    jump = {"drag": "stone", "match": "self | stone | other floor empty", "into": "empty | empty | floor self"}
    game = game_of(".oOo_", jump)
    for end in (0, 4):
        game.drag((2, 0), (end, 0)), game.tick()
    assert seen(game) == ".o_.o"


def test_later_drag_rules_are_about_what_was_picked_up(game_of, seen):
    game = game_of(
        "1.",
        {"drag": "tile", "match": "self | other", "into": "other | self"},
        {"drag": "tile", "do": "self.n +1"},
    )
    game.drag((0, 0), (1, 0)), game.tick()
    assert seen(game) == ".2"


def test_a_bare_cell_can_be_clicked(game_of, seen):
    game = game_of("o._", {"click": "anything", "if": "self is empty", "do": "spawn ruby"})
    game.click(0, 0), game.click(1, 0), game.click(2, 0), game.tick()
    assert seen(game) == "orr"


def test_a_generated_board_that_fails_its_check_is_made_again(game_of):
    rule = {"event": "start", "match": "empty", "into": {"wall": 1, "empty": 2}}
    assert all(
        game_of("@...r", rule, seed=seed, check={"reachable": "ruby"}).value("no wall") for seed in range(12)
    )


RULES = [
    {"match": "a:stone | empty", "way": "down", "into": "empty | a"},
    {"match": "a:tile | b:tile", "if": "a.n <= b.n", "way": "eight", "into": "b | ruby"},
    {"match": "ruby | any / a:stone | empty", "way": "four", "into": "tile | any / empty | a"},
    {"match": "a:empty | no wall | edge", "into": ["stone | any | any", "tile | any | any"], "chance": 0.2},
    {"match": "a:tile no lit | ruby", "do": ["give lit to a", "a.n +1"]},
    {"match": "a:look | like a | b:look", "into": "empty | like b | b"},
    {"match": "lit | a:ruby", "do": "become stone a"},
    {"who": "stone", "every": 2, "chance": 0.3, "do": "move to random"},
    {"who": "lit", "every": 3, "do": "take lit"},
]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow_except("0", "1")
def test_kept_matches_equal_a_fresh_search_through_moves_and_rewinds(game_of, seen, seed, monkeypatch):
    def history():
        dice = random.Random(seed)
        board = " / ".join("".join(dice.choices("......oor12#", k=14)) for _ in range(14))
        game = game_of(f"@{board[1:]}", *dice.sample(RULES, 5), seed=seed, edges=dice.choice(["wrap", "block"]))
        moment, boards = game.playthrough.snapshot(), []
        for tick in range(14):
            moment = game.playthrough.snapshot() if tick == 4 else moment
            game.playthrough.restore(moment) if tick == 9 else game.press(
                dice.choice(["left", "down", "right"])
            )
            game.tick()
            boards.append(seen(game))
        return boards

    kept = history()
    monkeypatch.setattr(searching, "can_be_indexed", lambda _: False)
    assert kept == history()
    assert len(set(kept)) > 3


@pytest.mark.parametrize("seed", range(20))
def test_a_mirrored_board_gives_a_mirrored_result(game_of, seen, seed):
    rows = ["".join(random.Random(seed * 9 + y).choices("..112", k=6)) for y in range(3)]
    results = []
    for way, step in (("left", 1), ("right", -1)):
        game = game_of(" / ".join(row[::step] for row in rows), steps={"turn": [SLIDE, MERGE, SLIDE]})
        game.run("turn", way)
        results.append([row[::step] for row in seen(game).split(" / ")])
    assert results[0] == results[1] != rows
