import os
from pathlib import Path

import pytest

from ecs_games import LoadError, load_game
from ecs_games.cli.outputs import check_outputs

GAME = 'levels = "levels/*.txt"\nlegend."@" = "hero"\nkinds.hero = { look = "face", player = true }\n'


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("g/levels").mkdir(parents=True)
    for name, text in {"g/game.toml": GAME, "g/levels/1.txt": "@\n", "g/own.py": "", "m.txt": "@ \n"}.items():
        Path(name).write_text(text)
    os.link("m.txt", "alias.txt")
    return load_game("g")


@pytest.mark.parametrize(
    ("output", "reason"),
    [
        ("m.txt", "would be lost"),
        ("alias.txt", "would be lost"),
        ("g/levels/../game.toml", "would be lost"),
        ("g/levels/1.txt", "would be lost"),
        ("g/own.py", "would be lost"),
        ("g", "is a folder"),
        ("nowhere/out.png", "folder does not exist"),
        ("m.txt/out.png", "folder does not exist"),
        ("./first.png", "two outputs"),
    ],
)
def test_an_output_is_refused_with_the_reason(game, output, reason):
    with pytest.raises(LoadError, match=reason):
        check_outputs(Path("first.png"), Path(output), reading=[game, *game.read_levels("m.txt")])


def test_a_new_file_or_an_earlier_output_may_be_written(game):
    Path("old.json").write_text("{}")
    check_outputs(Path("old.json"), None, Path("g/levels/2.txt"), reading=[game, None])
    assert not Path("g/levels/2.txt").exists()
