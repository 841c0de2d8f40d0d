import runpy
import shutil
import subprocess
import sys
from pathlib import Path

from ecs_games import Playthrough, Position
from ecs_games.components import COMPASS
from ecs_games.systems.terrain import ways_for

EXAMPLES = Path(__file__).parent.parent / "examples"
HAUNTED = EXAMPLES / "haunted_snake"


def test_bombs_passes_its_own_tests_under_plain_pytest():
    shutil.copytree(EXAMPLES / "bombs", "bombs")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "bombs"], capture_output=True, text=True, check=False
    )
    assert "4 passed" in done.stdout, done.stdout


def test_the_search_agent_finds_the_shortest_solution():
    solve = runpy.run_path(str(EXAMPLES / "search_agent.py"))["solve"]
    assert solve(Playthrough("sokoban")) == ["right", "right"]


def test_haunted_snake_is_short():
    assert len((HAUNTED / "game.toml").read_text().splitlines()) <= 20


def test_the_ghosts_come_out_and_catch_the_snake(play):
    game = play(HAUNTED)
    game.until(lambda: game.status == "lost", 20_000, bot=True)
    assert game.world.near(game.world.get(game.entity("head"), Position), 1, "ghost")


def test_haunted_snake_can_be_won(play):
    """Go for the nearest way to the food, and take back each step that leads only to death."""
    game = play(HAUNTED)
    untried = [(game.playthrough.snapshot(), "right")]
    while game.status != "won":
        moment, action = untried.pop()
        game.playthrough.restore(moment)
        game.press(action)
        game.step()
        if game.status == "playing":
            ways = ways_for(game.world, game.entity("head"))
            steps, moment = ways.distances(game.cell("food")), game.playthrough.snapshot()
            exits = sorted(ways[game.cell("head")], key=lambda way: -steps.get(way[1], 999))
            untried += [(moment, name) for way, _ in exits for name in COMPASS if COMPASS[name] == way]
    assert game.score == 15
