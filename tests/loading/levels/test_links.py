import pytest

from ecs_games import Playthrough, load_game


@pytest.mark.parametrize("name", ["2-cellar", "cellar", "Great Hall"])
def test_a_level_is_named_by_its_file_with_or_without_its_number_or_by_its_title(write, name):
    write("g/1-hall.txt", "@\n")
    write("g/2-cellar.txt", '+++\ntitle = "Great Hall"\n+++\n@\n')
    text = 'levels = "*.txt"\nlegend = { "@" = "hero" }\nkinds.hero.player = true\n'
    rules = f"""rules = [{{ action = "up", do = "go '{name}'" }}]"""
    play = Playthrough(load_game(write("g/game.toml", text + rules)))
    play.step("up")
    play.next_level()
    assert play.level.title == "Great Hall"
