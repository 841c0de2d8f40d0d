import json
from pathlib import Path

import pytest

from ecs_games import Playthrough, Position
from ecs_games.play.agents import Agent, load_agent
from ecs_games.play.summary import summary

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_an_agent_is_recorded_like_a_person_and_cannot_touch_the_game(cli, write, tmp_path):
    source = """
    def pick(play):
        print("hm")
        play.world.variables["score"] = 99999
        return play.legal_actions()[0]
    """
    file, replay = write("mine.py", source), tmp_path / "run.json"
    state = json.loads(
        cli("run", "pacman", "--agent", file, "--ticks", 200, "--json", "--record", replay).stdout
    )
    assert 0 < state["score"] < 1000
    assert json.loads(cli("replay", replay, "--json").stdout)["digest"] == state["digest"]


def test_what_after_foresees_is_what_happens_where_no_dice_are_thrown():
    play, foreseen = Playthrough("pacman"), []

    def agent(clone):
        assert not foreseen or foreseen[-1] == summary(clone)["actors"]
        action = clone.legal_actions()[clone.world.tick % 2 - 1]
        foreseen.append(summary(clone.after(action))["actors"])
        return action

    player = Agent(agent)
    while len(foreseen) < 15:
        play.step(*player.commands(play))


TOSS = """clock = "turn"
size = [1, 1]
rules = [{ action = "left", do = "score +roll(2)" }, { action = "right", do = "score +(1 - roll(2))" }]"""


@pytest.mark.parametrize("cheats", [False, True])
def test_an_agent_cannot_foresee_the_dice(write, cheats):
    def seer(play):
        if cheats:
            commands = [each for _, each in play.inputs]
            play.restart(play.seed)
            for each in commands:
                play.step(*each)
        return max(("left", "right"), key=lambda action: play.after(action).score)

    scores = []
    for _ in range(2):
        play, player = Playthrough(write("game.toml", TOSS), seed=1), Agent(seer)
        for _ in range(40):
            play.step(*player.commands(play))
        scores.append(play.score)
    assert 10 < scores[0] == scores[1] < 30


def test_marks_come_from_clones_too_and_last_for_one_decision():
    def agent(play):
        play.mark((play.world.tick, 0), "red")
        play.after("up").mark({(1, 1): 0, (99, 99): 0})

    play, player = Playthrough("sokoban"), Agent(agent)
    for _ in range(2):
        play.step(*player.commands(play))
    assert play.marks == {(1, 0): "red", (1, 1): "yellow"}


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1", "a.py:1:1: error: this file has no agent function"),
        ("def a(play): pass\ndef b(play): pass", "none of a, b is called agent"),
        ("#\ndef agent(): pass", "a.py:2:1: error: this agent has the wrong parameters"),
        ("def agent(play): yield", "no yield or async"),
        ("def agent(play:", "a.py:1:10: error: SyntaxError"),
        (
            "#\ndef agent(play): return 'lft'",
            "a.py:2: error: the function agent gave 'lft'; return one of \"up\"",
        ),
        ("def agent(play): play.mark([3, 4, 5])", "a.py:1: error: TypeError: (3, 4, 5) is not a cell"),
        ("def agent(play): play.mark((3, 4), 'rde')", '"rde" is not a colour'),
        ("def agent(play): return ['up']", "gave ['up']"),
        ("def agent(play):\n    return 1 / 0", "a.py:2: error: ZeroDivisionError"),
        ("def agent(play):\n    raise SystemExit(0)", "a.py:2: error: the agent called exit"),
        ("def agent(play):\n    return next(iter([]))", "a.py:2: error: next() found nothing"),
        (
            "class A:\n    def __call__(self, play): return 7\nagent = A()",
            "a.py:2: error: the function agent gave 7",
        ),
    ],
)
def test_a_fault_is_told_at_its_line(cli, write, source, words):
    result = cli("run", "sokoban", "--agent", write("a.py", source))
    assert (result.exit_code, words in result.output) == (1, True), result.output


def test_it_shares_the_classes_of_the_game_that_it_lies_beside(cli, write):
    write("game/things.py", "from ecs_games import component\n@component\nclass Brave: pass")
    game = 'clock = "turn"\nlevels = "@\\n"\nlegend."@" = "hero"\nkinds.hero = { player = true, brave = true }'
    folder = write("game/game.toml", game).parent
    source = "from things import Brave\ndef agent(play):\n    assert play.world.query(Brave)"
    assert cli("run", folder, "--agent", write("game/mine.py", source), "--ticks", 1).exit_code == 0


@pytest.mark.slow
def test_it_takes_its_turns_against_the_computer(cli, write):
    source = """
    def agent(play):
        assert play.world.variables["turn"] == 0
        return "@0,0" if play.world.tick < 6 else play.legal_actions()[-1]
    """
    file = write("a.py", source)
    assert "THE COMPUTER WINS" in cli("run", "four", "--index", 3, "--agent", file).output


@pytest.mark.slow
def test_the_path_agent_clears_a_maze(cli):
    result = cli("run", "pacman", "--agent", EXAMPLES / "path_agent.py", "--ticks", 4000, "--seed", 2, "--json")
    assert json.loads(result.stdout)["level"] == 2


def test_the_minimax_agent_eats_but_not_under_a_ghosts_nose():
    play, player = Playthrough("pacman"), load_agent(EXAMPLES / "minimax_agent.py")
    world = play.world
    [pacman], [blinky] = world.every("pacman"), world.every("blinky")
    x, y = world.get(pacman, Position).cell
    for side, flight in (-2, "right"), (2, "left"):
        world.get(blinky, Position).cell = x + side, y
        world.get(blinky, world.component_types["velocity"]).heading = -side // 2, 0
        assert load_agent(EXAMPLES / "minimax_agent.py").commands(play) == (flight,)
    play = Playthrough("pacman")
    for _ in range(240):
        play.step(*player.commands(play))
    assert (play.score > 200, play.world.variables["lives"]) == (True, 3)


def test_an_agent_that_changes_folder_does_not_move_the_outputs(cli, write):
    notes = write("mine/notes.txt", "left")
    source = """
        import os, pathlib
        os.chdir("mine")

        def agent(play):
            return pathlib.Path("notes.txt").read_text()
    """
    write("mine/a.py", source)
    assert cli("run", "2048", "--agent", "mine/a.py", "--ticks", 2, "--record", "notes.txt").exit_code == 0
    assert (notes.read_text(), Path("notes.txt").exists()) == ("left", True)


def test_an_agent_that_is_loaded_again_remembers_nothing_in_the_files_that_it_imports(write):
    write("mine/memory.py", 'ways = ["up", "left"]')
    file = write("mine/a.py", "import memory\ndef agent(play):\n    return memory.ways.pop()")
    assert [load_agent(file).commands(Playthrough("2048")) for _ in range(2)] == [("left",), ("left",)]
