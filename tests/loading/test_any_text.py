"""No text, given to any parser, yields anything but a result or a located message."""

import json
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_games import GameError, LoadError, Playthrough, load_game
from ecs_games.loading.finding import shipped_games
from ecs_games.loading.text import decode
from ecs_games.play.replay import open_replay
from ecs_games.play.scripts import parse_moves, parse_script
from ecs_games.systems import render

GAMES = {name: load_game(name) for name in shipped_games()}
ODD = [
    *"[]{}\"'=,.$#;+-\n\t\\ 0",
    "-1",
    "1e400",
    "9" * 30,
    "true",
    "false",
    "[]",
    "{}",
    '""',
    "\u0663",
    "\u00b2",
    "+++\n",
]
TOKEN = re.compile(r'"[^"\n]*"|\w+|\s+|.', re.S)


def mangled(text, dice):
    """Most changes swap in another of the text's own words or strings, so that it still parses."""
    tokens = (TOKEN if dice.random() < 0.5 else re.compile(r"\w+|\s+|.", re.S)).findall(text)
    for _ in range(dice.randint(1, 2)):
        at = dice.randrange(len(tokens))
        alike = [
            each
            for each in tokens
            if (each[:1] == '"', each.isalnum()) == (tokens[at][:1] == '"', tokens[at].isalnum())
        ]
        tokens[at] = dice.choice(alike if dice.random() < 0.6 else ODD) or " "
    return "".join(tokens)


def play_briefly(game, levels=None):
    play = Playthrough(game, levels)
    with suppress(GameError):
        for tick in range(40):
            play.step(play.actions[tick // 2 % len(play.actions)])
        render(play.world)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_a_mangled_game_file(name, write, tries):
    folder, dice = shipped_games()[name].parent, random.Random(name)
    for path in folder.glob("*.toml"):
        write(path.name, path.read_bytes())
    write("level.txt", Path(GAMES[name].levels[0].file).read_bytes())
    text = re.sub(r"(?m)^levels = .*", 'levels = "level.txt"', (folder / "game.toml").read_text("utf-8"))
    for _ in range(tries):
        with suppress(LoadError):
            play_briefly(load_game(write("game.toml", mangled(text, dice).encode())))


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_a_mangled_level(name, tries):
    game, dice = GAMES[name], random.Random(name)
    for _ in range(tries):
        levels, problems = game.examine_text(mangled(dice.choice(game.levels).text or "\n", dice), "level.txt")
        assert levels or problems
        if not any(problem.severity == "error" for problem in problems):
            play_briefly(game, levels)


def test_a_mangled_replay(cli, write, tries):
    cli("run", "snake", "--input", "0:up 9:+left 20:-left", "--ticks", 130, "--record", "good.json")
    text, dice = Path("good.json").read_text("utf-8"), random.Random(1)
    wrong = (
        None,
        -1,
        10**40,
        "",
        "\ud800",
        [],
        [None],
        {},
        {"1": 1},
        1.5,
        [{"file": "", "text": "", "play": [1]}],
    )
    swapped = [json.dumps(json.loads(text) | {key: value}) for key in json.loads(text) for value in wrong]
    for each in (
        *dice.sample(swapped, min(7 * tries, len(swapped))),
        *(mangled(text, dice) for _ in range(tries)),
    ):
        with suppress(LoadError):
            replay = open_replay(write("bad.json", each.encode()))
            replay.difference(replay.start())


@given(st.one_of(st.text(), st.text("#.oP1G-F@$*+;!Obx=y,0123456789 \t\r\n")))
def test_any_text(text):
    for game in (GAMES["pacman"], GAMES["sokoban"], GAMES["life"]):
        assert any(game.examine_text(text, "level.txt"))
    for parse in (parse_moves, lambda text: parse_script(text, ["up"])):
        with suppress(ValueError):
            parse(text)


@given(st.binary())
def test_any_bytes_are_refused_or_can_be_written_back_the_same(content):
    with suppress(LoadError):
        decoded = decode(content, "file")
        assert decoded.mark + decoded.text.encode(decoded.encoding) == content
