import itertools
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

from ecs_games import Playthrough, Position, Velocity
from ecs_games.board.paths import ways_admitting
from ecs_games.components import COMPASS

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
    """Follow the few most promising ways at once, a step at a time."""
    game = play(HAUNTED)
    ways, world = ways_admitting(play(HAUNTED).world, ["ghost"]), game.world
    beam = [game.playthrough.snapshot()]
    while beam and game.status != "won":
        futures = {}
        for moment, action in itertools.product(beam, COMPASS):
            game.playthrough.restore(moment)
            game.moves(action[0])
            if game.status == "won":
                break
            if game.status == "playing":
                head = game.cell("head")
                rank = (
                    -game.score,
                    ways.distances(game.cell("food"))[head],
                    head,
                    world.get(game.entity("head"), Velocity).heading,
                )
                futures[rank] = game.playthrough.snapshot()
        beam = [futures[rank] for rank in sorted(futures)[:8]]
    assert (game.status, game.score) == ("won", 10)
