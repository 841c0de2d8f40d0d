"""The studio in Chromium, used as on a Chromebook."""

import zipfile
from pathlib import Path

import pytest

DESKTOP = (1280, 800)


@pytest.fixture(scope="module")
def studio(open_page):
    return open_page("pacman", "--studio", size=DESKTOP)


def share(tab, how):
    with tab.page.expect_download() as download:
        tab.page.select_option("#share", how)
    download.value.save_as(path := Path(download.value.suggested_filename))
    return path


def test_it_reloads_as_you_type_and_a_problem_leads_to_its_line(studio):
    page = studio.page
    page.select_option("#project", "start sokoban")
    text = page.input_value("#text")
    page.fill("#text", text.replace('"Sokoban"', '"<img src=x>Crates"'))
    studio.until("play.game.title == '<img src=x>Crates'")
    page.press("#text", "Control+End")
    page.keyboard.type('\n[kinds.imp]\nlook = "<b>gost"')
    problem = page.locator("#problems button", has_text="gost")
    line = page.input_value("#text").count("\n") + 1
    assert f"game.toml, line {line}:" in problem.inner_text()
    assert page.inner_text("#numbers").split()[-1] == str(line)
    page.press("#text", "Control+Home")
    problem.click()
    assert (
        page.locator("#text").evaluate("(it) => it.value.slice(0, it.selectionStart).split('\\n').length")
        == line
    )
    assert page.locator("b, img").count() == 0
    assert studio.python("play.game.title") == "<img src=x>Crates"
    assert studio.errors == []


def test_a_painted_maze_survives_a_reload_and_plays_from_its_link_its_page_and_its_folder(
    studio, open_page, cli
):
    page = studio.page
    page.select_option("#project", "project my-pacman")
    page.click("#add")
    before = page.input_value("#text")
    page.click("#paint")
    studio.frames()
    page.mouse.click(*studio.cell(2, 1), button="right")
    page.wait_for_function("(before) => document.getElementById('text').value !== before", arg=before)
    painted = page.input_value("#text")
    assert painted.count(".") < before.count(".")
    page.reload()
    studio.wait_for_start()
    assert page.input_value("#text") == painted

    page.select_option("#share", "link")
    friend = open_page(address=page.input_value("#notice input"))
    assert friend.python("play.level.text") == painted
    friend.stroke((200, 600), (150, 600))
    friend.until("play.inputs and play.world.tick > 10")
    assert friend.page.input_value("#project") == "project my-pacman"
    friend.context.close()

    alone = open_page(address=share(studio, "page"))
    assert (alone.python("play.level.text"), alone.page.locator("#studio").count()) == (painted, 0)
    alone.context.close()

    zipfile.ZipFile(share(studio, "folder")).extractall()
    [level] = Path("my-pacman").rglob("mine-1.txt")
    assert level.read_text(encoding="utf-8") == painted
    assert cli("run", "my-pacman", "--level", level, "--ticks", 200).exit_code == 0
    assert studio.errors + friend.errors + alone.errors == []
