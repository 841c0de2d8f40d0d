import pytest

from ecs_games import DOWN, LEFT, Cue, GameError, Velocity
from ecs_games.components import Pusher

SCORE = {"do": "score +1"}


@pytest.mark.parametrize(
    ("rule", "times"),
    [
        ({"who": "hero", "touches": "coin"}, 1),
        ({"who": "coin", "touches": "anything"}, 1),
        ({"who": "player", "bumps": "wall"}, 2),
        ({"who": ["bat", "hero"], "bumps": ["coin", "wall"]}, 2),
        ({"who": "hero", "bumps": "edge"}, 1),
        ({"who": "hero", "bumps": "anything"}, 3),
        ({"who": "hero", "moves": "right"}, 2),
        ({"who": "hero", "moves": "left"}, 0),
        ({"who": "hero", "on": "coin"}, 4),
        ({"every": 2}, 2),
        ({"after": 2}, 1),
        ({"action": "right"}, 4),
        ({"event": "start"}, 1),
        ({"when": "some hero on coin"}, 1),
        ({"action": "right", "once": True}, 1),
        ({"action": "right", "chance": 0}, 0),
        ({"action": "right", "if": "score < 3"}, 3),
        ({"action": "right", "unless": ["no coin", "score == 2"]}, 2),
        ({"who": "hero", "action": "right", "on": "coin"}, 3),
        ({"who": "hero", "action": "right", "unless_on": "coin"}, 1),
        ({"who": "hero", "every": 1, "if": "self faces up or score > 5 and no coin"}, 1),
        ({"who": "hero", "touches": "coin", "if": "other is not wall"}, 1),
    ],
)
def test_triggers_and_guards(ruled, rule, times):
    game = ruled("@ $#", rule | SCORE)
    game.moves("rrrru")
    assert game.score == times


def test_a_click_is_on_a_cell(ruled):
    game = ruled(
        "$.$", {"click": "coin", "do": "remove"}, {"click": "anything", "if": "coin == 1", "do": "spawn bat"}
    )
    for x in (1, 2):
        game.click(x, 0)
        game.tick()
    assert game.picture == "$ b"


@pytest.mark.parametrize(
    ("effects", "after"),
    [
        ("remove other", " @"),
        ("remove", " $"),
        ("become wall other", " @"),
        ("respawn", "@$"),
        ("spawn bat at ahead", " &b"),
        ("spawn bat at around", "b&b"),
        ("spawn bat at start", "b&"),
        ("move other to ahead", " @$"),
        (["spawn bat at nearby", "remove bat at here", "become wall bat at ahead"], "b&#"),
        (["move to ahead", "move to ahead", "move to ahead"], " $ @"),
    ],
)
def test_effects_on_the_board(ruled, effects, after):
    game = ruled("@$..", {"who": "hero", "touches": "coin", "once": True, "do": effects})
    game.moves("r")
    assert game.picture == after
    assert game.world.count("wall") == ("wall" in str(effects))


def test_variables(ruled):
    effects = ["gold = 4", "gold *3", "gold -2", "score +gold", "score +coin", "limit gold 7"]
    game = ruled("@$$", {"event": "start", "do": effects}, variables={"gold": 0})
    assert (game.score, game.world.variables["gold"]) == (12, 7)


def test_give_and_take(ruled):
    rules = [
        {"who": "hero", "action": "up", "do": "give lit for 2"},
        {"action": "down", "do": "take lit from hero"},
    ]
    game = ruled("@", *rules, tags=["lit"])
    assert [game.moves(move) or game.world.count("lit") for move in "ullud"] == [1, 1, 0, 1, 0]


def test_wait_lets_the_game_go_on_and_freeze_does_not(ruled):
    for verb, bat in (("wait", (3, 0)), ("freeze", (1, 0))):
        game = ruled(
            "b....", {"after": 1, "do": [f"{verb} 2", "score +1"]}, kinds={"bat": {"velocity": "right 1"}}
        )
        assert [game.tick() or game.score for _ in range(3)] == [0, 0, 1]
        assert game.cell("bat") == bat


def test_a_wait_does_not_count_during_a_freeze(ruled):
    game = ruled("@", {"after": 1, "do": ["wait 3", "score +1"]}, {"after": 2, "do": "freeze 4"})
    assert [game.tick() or game.score for _ in range(8)] == [0] * 7 + [1]


def test_turning_and_stalling(ruled):
    rule = {"who": "bat", "bumps": "wall", "do": ["turn back", "stall 2"]}
    game = ruled(".b#", rule, kinds={"bat": {"velocity": "right 1"}})
    assert [game.tick() or game.cell("bat")[0] for _ in range(4)] == [1, 1, 1, 0]


def test_a_bounce_reverses_only_the_blocked_part(ruled):
    rule = {"who": "bat", "bumps": "anything", "do": "turn bounce"}
    game = ruled("b#\n.#\n.#", rule, kinds={"bat": {"velocity": "down-right 1"}})
    game.tick()
    assert game.world.get(game.entity("bat"), Velocity).heading == (LEFT[0], DOWN[1])


def test_a_signal_reaches_other_rules_in_the_same_tick(ruled):
    rules = [{"who": "coin", "event": "boom", "do": "remove"}, {"action": "up", "do": "emit boom"}]
    game = ruled("@$$", *rules)
    game.moves("u")
    assert game.picture == "@"


def test_cues_and_words(ruled):
    effects = ["sound boom", "shake", "burst red", "popup +{lives}", "say 'LIVES {lives}' for 1"]
    game = ruled("@", {"who": "hero", "action": "up", "do": effects})
    game.moves("u")
    cues = [Cue("sound", "boom"), Cue("shake"), Cue("burst", "red", (0, 0)), Cue("popup", "+1", (0, 0))]
    assert (game.events(Cue), game.banner) == (cues, "LIVES 1")


@pytest.mark.parametrize(
    ("settings", "effect", "status"),
    [
        ({"win": "no coin"}, "remove other", "won"),
        ({"win": "no coin", "lose": "no coin"}, "remove other", "lost"),
        ({}, "lives -1", "lost"),
        ({"lives": 2}, "lives -1", "playing"),
        ({}, ["lives -1", "restart"], "lost"),
        ({"win": "score > 0"}, ["score +1", "restart"], "won"),
        ({}, "win", "won"),
        ({}, "lose", "lost"),
        ({"win": "no bat"}, "shake", "playing"),
    ],
)
def test_endings(ruled, settings, effect, status):
    game = ruled("@$", {"who": "hero", "touches": "coin", "do": effect}, **settings)
    game.moves("r")
    assert game.status == status


def test_a_rule_that_sets_itself_off_is_named(ruled):
    game = ruled("@", {"action": "up", "do": "emit echo"}, {"event": "echo", "do": "emit echo"})
    with pytest.raises(GameError, match=r"conftest.py:\d+: this rule runs away"):
        game.moves("u")


def test_a_variable_that_runs_away_is_named(ruled):
    with pytest.raises(GameError, match="in the variable lives, a number has run away"):
        ruled("@", {"every": 1, "do": "lives *1000"}).tick(10)


def test_restart_lays_the_level_out_again_and_can_be_undone(ruled):
    rule = {
        "who": "hero",
        "touches": "coin",
        "do": ["remove other", "score +1", "kept +1", "lost +1", "restart"],
    }
    game = ruled("@.$", rule, variables={"kept": 0, "lost": 0}, keep="kept")
    game.moves("r")
    moment = game.playthrough.snapshot()
    game.moves("rrr")
    assert (game.picture, game.world.variables) == (
        "@ $",
        {"score": 2, "lives": 1, "level": 1, "kept": 2, "lost": 0},
    )
    game.playthrough.restore(moment)
    assert (game.picture, game.score) == (" @$", 0)


@pytest.mark.parametrize("ending", ["win", "restart"])
def test_a_held_key_is_still_held_when_a_level_is_laid_out(ruled, ending):
    game = ruled("@..$", {"who": "hero", "touches": "coin", "do": ending}, clock="real", after_win="loop")
    first = game.world
    game.hold("right")
    game.until(lambda: game.world is not first, 60)
    assert (game.cell("hero"), game.world.controls.held) == ((0, 0), ("right",))
    game.step()
    assert game.cell("hero") == (1, 0)


def test_a_variable_can_stand_for_a_number(ruled):
    game = ruled("@", {"after": 1, "do": ["wait delay", "win"]}, variables={"delay": 3})
    assert game.until(lambda: game.status == "won") == 4


def test_a_rule_that_piles_entities_up_is_named(ruled):
    game = ruled("&", {"who": "coin", "every": 1, "do": ["spawn coin"] * 40})
    with pytest.raises(GameError, match=r"conftest.py:\d+: the spawning of coin runs away"):
        game.tick(3)


def test_a_gift_for_a_time_never_shortens_what_is_had(ruled):
    effects = ["give pusher for 1", "give lit", "give lit for 1", "give warm for 9", "give warm for 1"]
    hero = {"player": True, "pusher": 2}
    game = ruled("@", {"who": "hero", "after": 1, "do": effects}, kinds={"hero": hero}, tags=["lit", "warm"])
    game.tick(5)
    assert [game.world.count(name) for name in ("pusher", "lit", "warm")] == [1, 1, 1]


def test_a_kind_can_be_lent_and_what_is_given_back_keeps_its_settings(ruled):
    kinds = {"hero": {"player": True, "pusher": 2}, "gun": {"shooter": "bat", "pusher": 5}}
    rules = [
        {"who": "hero", "after": 1, "do": "give gun for 2"},
        {"who": "hero", "after": 4, "do": ["take pusher", "give pusher"]},
    ]
    game = ruled("@", *rules, kinds=kinds, keys={"fire": "space"})
    states = [
        game.tick() or (game.world.count("shooter"), game.world.get(1, Pusher).strength) for _ in range(4)
    ]
    assert states == [(1, 5), (1, 5), (0, 2), (0, 2)]


def test_a_shot_at_point_blank_range_bumps_the_wall(ruled):
    rules = [
        {"who": "hero", "bumps": "wall", "do": "spawn bat at ahead heading ahead"},
        {"who": "bat", "bumps": "wall", "do": "win"},
    ]
    game = ruled("@#..", *rules)
    game.moves("r")
    game.tick()
    assert game.status == "won"


def test_what_lies_beyond_a_portal_or_a_door_with_a_key_can_be_reached(ruled):
    rule = {"who": "hero", "touches": "bat", "do": "give keyed"}
    for kinds in ({"bat": {"portal": True}}, {"wall": {"collider": {"admits": "keyed"}}}):
        game = ruled("@b#b$", rule, kinds=kinds, tags=["keyed"], check={"reachable": "coin"})
        game.moves("rrrr")
        assert game.cell("hero") == (4, 0)


def test_words_said_before_a_win_stay_on_the_board(ruled):
    game = ruled("@", {"after": 1, "do": ["say CLEAR", "win"]})
    game.tick()
    assert (game.status, game.banner) == ("won", "CLEAR")


def test_a_whole_rule_can_be_a_tuning_value(ruled):
    assert ruled("@", "$bonus", tuning={"bonus": {"event": "start", "do": "score +5"}}).score == 5


def test_a_click_rule_with_no_who_can_ask_about_what_was_clicked(ruled):
    game = ruled("@$b", {"click": "anything", "if": "self is coin", "do": "score +1"})
    for x in range(3):
        game.click(x, 0)
        game.tick()
    assert game.score == 1
