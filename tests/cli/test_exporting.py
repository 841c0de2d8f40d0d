"""What is refused before Pyodide is needed. Pages themselves are tried in tests/frontends/web."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("snake tetris --level maze.txt -o a.html", "are for one game"),
        ("pacman --level maze.txt -o maze.txt", "would be lost"),
        ("snake -o missing/a.html", "its folder does not exist"),
        ("snak -o a.html", "snake"),
        ("./mine -o a.html", "a page has no PIL"),
    ],
)
def test_it_is_refused(cli, write, arguments, words):
    cli("generate", "pacman", "-o", "maze.txt")
    write("mine/game.toml", 'extends = "snake"')
    write("mine/art.py", "import PIL")
    result = cli("export", *arguments.split())
    assert result.exit_code != 0
    assert words in result.stderr
    assert not Path("a.html").exists()
