import pytest

from ecs_games import LoadError, Playthrough, load_game
from ecs_games.loading.finding import game_names

GAME = 'levels = "b\\n"\nlegend = { b = "bomb" }\nkinds.bomb = { fuse = true }\n'
COMPONENTS = "from ecs_games import component\n@component\nclass Fuse:\n    worth: int = {}\n"
SYSTEMS = """
    from components import Fuse
    from ecs_games import Phase, system

    @system(Phase.RULES)
    def pay(world):
        for _, fuse in world.query(Fuse):
            world.variables["score"] += fuse.worth // (2 - world.tick)
"""


@pytest.fixture
def folder(write):
    def folder(name, worth=2):
        write(f"{name}/components.py", COMPONENTS.format(worth))
        write(f"{name}/systems.py", SYSTEMS)
        return write(f"{name}/game.toml", GAME).parent

    return folder


def score_after_a_tick(game):
    play = Playthrough(game)
    play.step()
    return play.score


def test_two_games_may_use_the_same_file_and_class_names(folder):
    first, second = load_game(folder("first", 10)), load_game(folder("second", 20))
    assert (score_after_a_tick(first), score_after_a_tick(second)) == (5, 10)


def test_changed_python_is_run_again(folder):
    assert [score_after_a_tick(folder("mine", worth)) for worth in (10, 20)] == [5, 10]


def test_an_exception_shows_the_users_frames_and_leaves_a_replay(folder, cli):
    result = cli("run", folder("mine"))
    first, *rest = result.stderr.splitlines()
    assert (result.exit_code, "systems.py:7: error: ZeroDivisionError" in first) == (1, True)
    assert first.endswith("(in the system pay, at tick 2)")
    assert "ecs_games/" not in result.stderr
    again = cli("replay", rest[-1].rpartition(": ")[2], "--verify", "--game", "mine")
    assert again.stderr.splitlines()[0] == first


@pytest.mark.parametrize(
    ("source", "start"),
    [("x = 1\ndef f(:", "bad.py:2:7: error: SyntaxError"), ("\n1 / 0", "bad.py:2:1: error: Zero")],
)
def test_python_that_cannot_load_is_a_located_error(folder, write, source, start):
    write("mine/bad.py", source.encode())
    with pytest.raises(LoadError, match=start):
        load_game(folder("mine"))


def test_tests_and_the_neighbours_of_a_lone_toml_file_are_not_run(folder, write):
    write("mine/test_mine.py", "raise SystemExit")
    write("downloads/setup_me.py", "raise SystemExit")
    assert load_game(folder("mine")).levels
    assert load_game(write("downloads/lone.toml", 'extends = "snake"')).levels


def test_an_installed_package_adds_a_game(folder, write, monkeypatch, cli):
    folder("site/arcade_pack", 8)
    write("site/arcade_pack/__init__.py", "")
    write("site/pack-1.dist-info/METADATA", "Name: pack\nVersion: 1\n")
    write("site/pack-1.dist-info/entry_points.txt", "[ecs_games.games]\nboom = arcade_pack\n")
    monkeypatch.syspath_prepend(str(write("site/x", "").parent.resolve()))
    assert (game_names()[-1], score_after_a_tick("boom")) == ("boom", 4)
    cli("run", "boom", "--ticks", 1, "--record", "r.json")
    assert cli("replay", "r.json", "--verify").exit_code == 0
