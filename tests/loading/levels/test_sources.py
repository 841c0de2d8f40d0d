import pytest

from ecs_games import load_game

LEFTOVERS = ["1.txt~", "#1.txt#", "~$1.txt", "._1.txt", ".#1.txt", "Thumbs.db", "desktop.ini", "1.txt.bak"]
LEFTOVERS += ["__MACOSX/1.txt", ".ipynb_checkpoints/1.txt"]


def found(write, pattern, names):
    for name in names:
        write(f"g/levels/{name}", "@\n")
    text = f'levels = "levels/{pattern}"\nlegend."@" = "hero"\nkinds.hero.player = true'
    return [path.name for path in load_game(write("g/game.toml", text)).level_sources()]


@pytest.mark.parametrize("pattern", ["*", "*.*", "*.txt", "*.TXT", "**/*.txt"])
def test_a_folder_holds_just_its_levels(write, pattern):
    assert found(write, pattern, ["1.txt", "2.TXT", "10.Txt", *LEFTOVERS]) == ["1.txt", "2.TXT", "10.Txt"]


@pytest.mark.parametrize(("pattern", "name"), [("*.bak", "1.bak"), ("old~", "old~"), ("a[1].txt", "a[1].txt")])
def test_what_is_asked_for_by_name_is_not_a_leftover(write, pattern, name):
    assert found(write, pattern, [name]) == [name]
