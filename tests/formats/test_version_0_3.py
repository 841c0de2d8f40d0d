"""What version 0.3.0 wrote for shipped games, and for `tower` and `well`, which are among its samples."""

import base64
import json
import shutil
import zlib
from pathlib import Path

import pytest

from ecs_games import Position, load_game
from ecs_games.cli import output_types
from ecs_games.frontends.web.studio.projects.bookmark import Bookmark
from ecs_games.frontends.web.studio.projects.importing import games_among
from ecs_games.frontends.web.studio.projects.project_list import ProjectList
from ecs_games.frontends.web.studio.projects.storage import Storage
from ecs_games.play import filesystem
from ecs_games.play.savegame import load_save, unpack
from ecs_games.shell.editing.files.library import saved_levels
from ecs_games.shell.saves.identity import game_key
from ecs_games.shell.saves.scores import formatted_table
from ecs_games.shell.watched_game import WatchedGame

SAMPLES = Path(__file__).parent / "0.3.0"
TOWER = SAMPLES / "tower"
TOWER_FILES = {path.relative_to(TOWER).as_posix(): path.read_bytes() for path in TOWER.rglob("*.*")}
EDITED_IN_STUDIO = TOWER_FILES | {"levels/1-gate.txt": "; Łódź\n@kE k\n".encode()}


@pytest.fixture
def player(request):
    """A console with the stored player's data. Nothing may be reported as damaged."""
    shutil.copytree(SAMPLES / "home", "home")
    yield (console := request.getfixturevalue("console"))
    assert console.messages == []


def continued(console, game, index=None):
    watched = WatchedGame(game, index=index)
    slot = console.progress(watched.game).slot_for(watched)
    loaded = slot.load(watched.game, watched.levels)
    assert loaded.is_exact
    return loaded.play, slot.saved


def without_commands(saved, game):
    """Load a save from its state alone, with no commands to fall back on."""
    save = json.loads(zlib.decompress(base64.b64decode(saved["state"]))) | {"inputs": []}
    return load_save(base64.b64encode(zlib.compress(json.dumps(save).encode())).decode(), game, game.levels)


def tower_state(play):
    world = play.world
    [hero] = world.every("hero")
    health, lucky = (world.component_types[name] for name in ("health", "lucky"))
    carried = world.variables["keys"], world.get(hero, health).hp, world.has(hero, lucky)
    return play.number, world.get(hero, Position).x, play.score, *carried, list(play.journey.remembered)


def test_a_whole_save_has_its_players_its_rooms_and_what_was_waiting(player):
    play, saved = continued(player, TOWER)
    assert (saved["level"], saved["ranked"], len(play.inputs)) == ("Roof", True, 4)
    play = without_commands(saved, play.game)
    assert tower_state(play) == (2, 2, 20, 2, 3, True, [1])
    assert tower_state(play.at_level_start()) == (2, 0, 10, 1, 4, True, [1])
    for _ in range(6):
        play.step("up")
    assert play.score == 120


def test_a_quick_save_is_played_on_from_the_start_of_its_level(player):
    shutil.copy(SAMPLES / "quick-save.json", next(Path("home/progress").glob("*tower*.json")))
    play, saved = continued(player, TOWER)
    assert (unpack(saved["state"])["digest"], tower_state(play)) == (None, (2, 1, 20, 2, 3, True, [1]))


def test_a_save_has_the_classes_of_a_games_own_python(player):
    play, saved = continued(player, SAMPLES / "well/game.py")
    world = without_commands(saved, play.game).world
    [(_, carrier)] = world.query(world.component_types["carrier"])
    well = world.resource(world.pack.resources["well"])
    assert (carrier.pail.litres, carrier.trail, well.litres) == (4, [(1, 0), (2, 0)], 2**60 - 4)


def test_a_level_that_was_played_alone_has_its_save(player):
    play, _ = continued(player, "sokoban", index=4)
    assert (play.level.title, play.inputs) == ("The Comb", [(0, ("up",))])


@pytest.mark.slow_except("tetris")
@pytest.mark.parametrize("name", ["breakout", "dungeon", "pacman", "tetris"])
def test_a_shipped_games_save_continues(player, name):
    play, saved = continued(player, name)
    assert (play.world.digest(), play.world.tick > 0) == (unpack(saved["state"])["digest"], True)


def test_a_game_with_an_id_has_its_marks_scores_keys_and_painted_levels(player):
    game = load_game(TOWER)
    assert player.progress(game).marks(game.levels) == ["solved", "solved"]
    assert [entry[:2] for entry, _ in formatted_table(player.scores, game, game.levels[0])] == [(20, "Łucja")]
    assert player.preferences.bindings(game_key(game), {"up": ("w",)}) == {"up": ("j",)}
    assert [path.read_text() for path in saved_levels(game).values()] == ["@kkE\n"]


def test_a_game_with_no_id_has_its_scores_in_its_page(player, write, monkeypatch):
    game = load_game(write("dot/game.toml", "size = [1, 1]"))
    names = {game.path.resolve(): "dot/game.toml"}
    browser = filesystem.Browser(Path("/saved"), pytest.fail, address="example.org/ann/", game_names=names)
    monkeypatch.setattr(filesystem, "browser", browser)
    assert [entry[:2] for entry, _ in formatted_table(player.scores, game, game.levels[0])] == [(7, "PAGE")]


def test_what_has_been_migrated_is_not_migrated_again(player):
    game = load_game(TOWER)
    player.preferences.set_for_game("keys", game_key(game), None)
    assert (player.migration(game).has_offer, list(player.preferences["keys"])) == (False, ["own/tower"])


@pytest.mark.parametrize(
    ("name", "output_type"),
    [("still.png", "PNG"), ("film.gif", "GIF"), ("page.html", "PAGE"), ("maze.txt", "LEVEL")],
)
def test_an_output_is_recognised_until_it_is_changed(player, name, output_type):
    recognises, content = getattr(output_types, output_type).recognises, (SAMPLES / name).read_bytes()
    assert (recognises(content), recognises(content[:20] + b"!" + content[20:])) == (True, False)


@pytest.mark.parametrize("name", ["tower.zip", "page.html"])
def test_what_the_studio_handed_over_opens_in_it(name):
    """The page is cut down to its game and its seal."""
    [game] = games_among({name: (SAMPLES / name).read_bytes()}, {})
    assert (game.name, game.files) == ("tower", EDITED_IN_STUDIO)


class StoredKeys(dict):
    def names(self):
        return list(self)


def test_the_studios_projects_open_with_their_history_and_notes():
    browser = StoredKeys(json.loads((SAMPLES / "studio-storage.json").read_bytes()))
    projects = ProjectList(Storage(browser), {})
    sokoban, tower = map(projects.open, projects.names())
    assert (tower.files, projects.origin_of(sokoban)) == (EDITED_IN_STUDIO, "sokoban")
    assert list(tower.history("levels/1-gate.txt").earlier_texts()) == ["@kE k\n"]
    assert Bookmark(repr(("sokoban", None, None)), StoredKeys(), browser).get() == (
        "tower",
        "levels/1-gate.txt",
    )
