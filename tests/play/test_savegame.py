import base64
import json
import random
import sys
import zlib
from dataclasses import is_dataclass
from pathlib import Path

import pytest

from ecs_games import Playthrough, load_game
from ecs_games.core.errors import GameError
from ecs_games.loading.finding import game_names
from ecs_games.play.inputs import inputs_of
from ecs_games.play.plain_data import Reader, state_classes
from ecs_games.play.savegame import SaveWriter, load_save

PYTHON_GAMES = Path(__file__).parents[1] / "formats/0.1.0/python"


def wander(play, seed, ticks):
    dice, inputs = random.Random(seed), inputs_of(play)
    commands = list(inputs.pointer_commands()) if inputs.only_pointer else play.actions
    for tick in range(ticks):
        play.step(*[dice.choice(commands)] * (play.world.rate == 1 or tick % 10 == 0))


def saved(play, quick=False):
    return SaveWriter(play.game, play.levels).write(play, quick)


def unpacked(packed):
    return json.loads(zlib.decompress(base64.b64decode(packed)))


@pytest.mark.parametrize(
    "name", [*game_names(), *sorted(map(str, PYTHON_GAMES.iterdir()))], ids=lambda n: n[-9:]
)
def test_a_loaded_game_goes_on_as_if_never_left(name):
    play = Playthrough(name, seed=3)
    wander(play, 1, 150 if play.world.rate > 1 else 6)
    packed = saved(play)
    assert unpacked(packed)["state"] or not play.game.shipped, "a shipped game need not be played again"
    game = load_game(name)
    again = load_save(packed, game, game.levels)
    for each in (play, again):
        wander(each, 2, 150 if play.world.rate > 1 else 6)
    assert (again.world.digest(), again.inputs) == (play.world.digest(), play.inputs)


def test_what_is_not_plain_data_is_played_again(write):
    write(
        "g/parts.py",
        """
        from fractions import Fraction
        from ecs_games import Phase, resource, system
        @resource
        class Share:
            part: object = None
        @system(Phase.RULES)
        def halve(world):
            world.resource(Share).part = Fraction(1, world.tick + 1)
        """,
    )
    write("g/game.toml", "size = [3, 3]")
    play = Playthrough("./g")
    wander(play, 0, 30)
    assert unpacked(saved(play))["state"] is None
    assert load_save(saved(play), play.game, play.levels).world.digest() == play.world.digest()


@pytest.mark.parametrize("name", game_names())
def test_a_quick_save_loads_as_a_whole_one_does(name):
    play = Playthrough(name, seed=3)
    wander(play, 1, 150 if play.world.rate > 1 else 6)
    again = load_save(SaveWriter(play.game, play.levels).write(play, quick=True), play.game, play.levels)
    assert (again.world.digest(), again.inputs) == (play.world.digest(), play.inputs)


SHARING = """
from dataclasses import dataclass, field
from ecs_games import Phase, component, system

@dataclass
class Purse:
    coins: int = 0

@component
class Holder:
    held: object = None

@system(Phase.RULES)
def share(world):
    if not world.query(Holder):
        shared = {made}
        world.spawn(Holder(shared))
        world.spawn(Holder(shared))
    held = world.query(Holder)[0][1].held
    {change}
"""


@pytest.mark.parametrize(
    ("made", "change"),
    [
        ("[]", "held.append(world.tick)"),
        ("{}", "held[world.tick] = 1"),
        ("set()", "held.add(world.tick)"),
        ("Purse()", "held.coins += 1"),
        ("([],)", "held[0].append(world.tick)"),
    ],
)
def test_what_two_entities_share_is_still_shared_after_a_load(write, made, change):
    write("g/parts.py", SHARING.format(made=made, change=change))
    write("g/game.toml", "size = [3, 3]")
    play = Playthrough("./g")
    wander(play, 0, 3)
    again = load_save(saved(play), play.game, play.levels)
    for each in (play, again):
        wander(each, 0, 3)
    first, second = (holder.held for _, holder in again.world.query(again.world.component_types["holder"]))
    assert (first == second, again.world.digest()) == (True, play.world.digest())


def changed(play, change):
    return base64.b64encode(zlib.compress(json.dumps(unpacked(saved(play)) | change).encode())).decode()


def test_a_state_that_no_longer_fits_is_played_again():
    play = Playthrough("dungeon", seed=3)
    wander(play, 1, 20)
    again = load_save(changed(play, {"state": {"table": [["class", "Renamed"]]}}), play.game, play.levels)
    assert (again.world.digest(), again.inputs) == (play.world.digest(), play.inputs)


@pytest.mark.parametrize("change", [{"digest": "0"}, {"room": [0]}, {"inputs": 7}])
def test_a_wrong_state_is_refused(change):
    play = Playthrough("snake")
    for text in (changed(play, change), saved(play)[:-8], "?"):
        with pytest.raises(GameError):
            load_save(text, play.game, play.levels)


@pytest.mark.parametrize("name", ["Path", "World", "go", "pathlib:Path"])
def test_only_dataclasses_of_the_state_can_be_named(name):
    with pytest.raises(ValueError, match="unknown"):
        Reader({}, [["class", name]])


def test_no_two_classes_of_the_state_share_a_name():
    homes = {each.__module__ for each in state_classes().values()}
    members = [each for home in homes for each in vars(sys.modules[home]).values() if isinstance(each, type)]
    own = {each for each in members if is_dataclass(each) and each.__module__ in homes}
    assert own == set(state_classes().values())
