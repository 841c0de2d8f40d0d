import pytest

from ecs_games import LEFT, RIGHT, Playthrough, Position, Velocity
from ecs_games.board import distances
from ecs_games.loading.finding import shipped_games


def cell(play, kind):
    return play.world.get(play.world.every(kind)[0], Position).cell


@pytest.mark.slow_except("2048", "breakout", "four", "pacman", "sokoban", "tetris")
@pytest.mark.parametrize("name", shipped_games())
def test_every_game_has_actions_and_after_leaves_it_alone(name):
    play = Playthrough(name)
    digest, future = play.world.digest(), play.after(play.legal_actions()[-1])
    assert (play.world.digest(), future.world.tick > 0, future.world.schedule.frozen) == (digest, True, False)


def test_in_turns_an_action_is_legal_if_it_has_a_result_of_its_own():
    assert Playthrough("sokoban").after("left").legal_actions() == ["up", "down", "right"]
    play = Playthrough("four")
    for _ in range(6):
        play = play.after("@2,0")
    assert play.legal_actions() == [f"@{x},0" for x in (0, 1, 3, 4, 5, 6)]


@pytest.mark.parametrize("effect", ["score +100", "give hidden", "give marked to wall"])
def test_an_action_is_legal_whatever_it_changes(sketch, effect):
    play = sketch("@#", {"who": "hero", "bumps": "wall", "do": effect}, settings={"tags": ["marked"]}).play
    assert play.legal_actions() == ["right"]


def test_in_real_time_a_way_that_is_shut_is_legal_if_a_rule_answers_it(sketch):
    rule, hero = {"action": "up", "do": "score +100"}, {"player": "steer"}
    assert sketch("@.", rule, clock="real", hero=hero).play.legal_actions() == ["right", "up"]


def test_two_gambles_are_both_legal_though_these_dice_make_them_alike(sketch):
    rules = [{"action": way, "chance": 0.001, "do": end} for way, end in (("left", "lose"), ("right", "win"))]
    play = sketch("@", *rules).play
    assert play.legal_actions() == ["left", "right"]


@pytest.mark.parametrize("name", ["pacman", "2048", "tetris", "snake", "life"])
def test_trying_is_as_after_and_leaves_no_trace(name):
    play, heard = Playthrough(name), []
    untouched, play.digests = play.clone(), {}
    play.listeners.append(heard.append)
    for _ in range(4):
        first, second = play.legal_actions()[-1], play.legal_actions()[0]
        expected, count = untouched.after(first), len(heard)
        with play.trying(first):
            with play.trying(second):
                assert play.world.digest() == expected.after(second).world.digest()
            assert play.world.digest() == expected.world.digest()
        assert (len(heard), play.state, play.inputs) == (count, untouched.state, untouched.inputs)
        play.step(*filter(None, [second])), untouched.step(*filter(None, [second]))
        assert play.world.digest() == untouched.world.digest()


def test_trying_comes_back_from_the_next_level_and_from_an_error():
    play = Playthrough("sokoban").after("right")
    world, digest = play.world, play.world.digest()
    with pytest.raises(ZeroDivisionError), play.trying("right"), play.trying("up"):
        print(1 / (play.number - 2))
    assert (play.world, play.number, world.digest()) == (world, 1, digest)


def test_what_was_fetched_before_a_trial_stays_in_use():
    play = Playthrough("pacman")
    [pacman], variables = play.world.every("pacman"), play.world.variables
    velocity = play.world.get(pacman, Velocity)
    with play.trying("right"):
        variables["score"] = 7
        assert (velocity.heading, play.score) == (RIGHT, 7)
    assert (velocity.heading, variables["score"]) == (LEFT, 0)
    assert velocity is play.world.get(pacman, Velocity)


def test_one_who_steers_decides_in_each_cell():
    play = Playthrough("pacman")
    x, y = cell(play, "pacman")
    assert play.legal_actions() == ["left", "right"]
    for steps in 1, 2, 3:
        play = play.after(LEFT)
        assert cell(play, "pacman") == (x - steps, y)
    assert Playthrough("snake").legal_actions() == ["up", "down", "right"]


@pytest.mark.slow
def test_a_death_is_played_through_and_the_end_has_no_actions():
    play, decisions = Playthrough("pacman"), 0
    while play.world.variables["lives"] == 3:
        play, decisions = play.after(None), decisions + 1
    assert (play.world.schedule.frozen, cell(play, "pacman")) == (False, cell(Playthrough("pacman"), "pacman"))
    assert Playthrough("sokoban").after("right").after("right").legal_actions() == []


def test_a_ghost_goes_the_way_that_it_is_sent():
    play, forks = Playthrough("pacman"), 0
    [blinky], [clyde] = play.world.every("blinky"), play.world.every("clyde")
    assert play.legal_actions(clyde) == []
    for _ in range(30):
        moves, ends = play.legal_actions(blinky), set()
        for move in moves if len(moves) > 1 else ():
            future = play
            while cell(future, "blinky") == cell(play, "blinky"):
                future = future.after("left", {blinky: move})
            ends.add(cell(future, "blinky"))
        assert len(ends) in (0, len(moves))
        play, forks = play.after("left"), forks + bool(ends)
    assert forks > 1


@pytest.mark.parametrize(("action", "error"), [("lft", ValueError), (3, TypeError)])
def test_what_is_no_action_is_refused(action, error):
    with pytest.raises(error, match="action"):
        Playthrough("pacman").after(action)


def test_a_ghost_is_not_sent_into_a_wall():
    play = Playthrough("pacman")
    with pytest.raises(ValueError, match='cannot be sent "up"; its legal actions are left'):
        play.after("left", {play.world.every("blinky")[0]: "up"})


def test_distances_go_round_walls_and_through_what_admits_the_mover(sketch):
    game = sketch("@#./.#./...")
    steps = distances(game.world, (0, 0))
    assert (steps[2, 0], (1, 0) in steps, list(steps.values()) == sorted(steps.values())) == (6, False, True)
    play = Playthrough("pacman")
    assert cell(play, "pinky") not in distances(play.world, cell(play, "pacman"))


def test_distances_go_through_portals(sketch):
    game = sketch("@O#O.", ring={"portal": True}, settings={"legend": {"O": "ring"}})
    assert distances(game.world, (0, 0))[4, 0] == 2


def test_in_a_freeze_the_one_action_is_to_wait():
    play = Playthrough("sokoban")
    play.world.schedule.freeze(2)
    play.step()
    assert play.legal_actions() == [""]
    assert play.after("").legal_actions() == ["up", "left", "down", "right"]


@pytest.mark.parametrize(
    "ask",
    [
        lambda play: play.legal_actions("blinky"),
        lambda play: play.after("left", {"blinky": "left"}),
        lambda play: distances(play.world, "blinky"),
        lambda play: distances(play.world, (1, 1), "blinky"),
    ],
)
def test_a_name_in_place_of_an_entity_is_explained(ask):
    with pytest.raises(TypeError, match=r'write world.every\("blinky"\)'):
        ask(Playthrough("pacman"))


def test_distances_start_from_a_position_too():
    world = Playthrough("pacman").world
    assert distances(world, Position(1, 1)) == distances(world, (1, 1))
