"""Run every example in the manual, page by page, in a folder of the page's own.

A block marked `file=PATH` is saved there. Any other TOML is laid over the page's last game file, and any other
Python is run by pytest. In a `console` block, `...` in the output stands for anything.
"""

import re
import runpy
import shlex
import tomllib
from pathlib import Path

import pytest

from ecs_games import load_game
from ecs_games.core import limits

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$|^<!-- delete from (\S+): (.*?) -->$", re.M | re.S)


def run_console(block, cli, run_pytest):
    for line, expected in re.findall(r"^\$ (.*)\n((?:[^$\n].*\n)*)", block, re.M):
        program, *arguments = shlex.split(line)
        assert program in ("ecs-games", "pytest")
        if program == "pytest":
            output = run_pytest(*arguments).stdout
        else:
            result = cli(*arguments)
            output = result.output
            assert result.exit_code == ("error:" in expected), output
        pattern = ".*".join(map(re.escape, expected.replace("...\n", "...").split("...")))
        assert re.fullmatch(pattern, output, re.S), f"$ {line}\n{output}"


@pytest.mark.slow_except("README.md", "playing.md", "tutorial.md", "tutorial-python.md")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```" in page.read_text("utf-8")], ids=lambda p: p.name
)
def test_the_examples_run(page, cli, run_pytest, schema, shown):
    game_file, snippets = None, []
    for language, name, text, edited, deleted in BLOCK.findall(page.read_text("utf-8")):
        if edited:
            assert deleted in Path(edited).read_text("utf-8")
            Path(edited).write_text(Path(edited).read_text("utf-8").replace(deleted, ""), "utf-8")
        elif name:
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text, "utf-8")
            game_file = Path(name) if name.endswith("game.toml") else game_file
        elif language == "toml":
            game_file.with_name("part.toml").write_text(f'extends = "game.toml"\n{text}')
            assert load_game(game_file.with_name("part.toml")).levels
        elif language == "python":
            snippets.append(Path(f"test_snippet_{len(snippets)}.py"))
            snippets[-1].write_text(text, "utf-8")
        elif language == "console":
            run_console(text, cli, run_pytest)
        if language == "toml":
            schema.validate(tomllib.loads(text))
    if snippets:
        done = run_pytest(*map(str, snippets))
        assert done.returncode in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED), done.stdout


def save_files_of(page, write):
    for _, name, text, _, _ in BLOCK.findall((ROOT / "docs" / page).read_text("utf-8")):
        if name:
            write(name, text)


def test_the_readmes_test_passes_inside_a_clone(write, run_pytest):
    save_files_of("../README.md", write)
    for name in ("pyproject.toml", "conftest.py"):
        write(name, (ROOT / name).read_text("utf-8"))
    assert "1 passed" in run_pytest("-q", "coins").stdout


def test_the_index_lists_every_page():
    linked = re.findall(r"\]\(([\w-]+\.md)\)", (ROOT / "docs/README.md").read_text("utf-8"))
    assert {*linked, "README.md"} == {page.name for page in PAGES}


@pytest.mark.slow
def test_each_headline_test_fails_if_its_system_is_not_run(write, run_pytest):
    save_files_of("testing.md", write)
    write(
        "conftest.py",
        """
        from ecs_games import World, systems
        real = systems.render
        systems.render = lambda world: real(World())
        systems.player_input = systems.movement = systems.collision = systems.ghost_targeting = lambda _: None
        """,
    )
    assert "5 failed" in run_pytest("-q", "test_five.py").stdout


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["chase", "wander"])
def test_the_fifth_ghosts_test_fails_if_she_ignores_her_target(write, run_pytest, mode):
    save_files_of("python.md", write)
    game = Path("sue/game.toml")
    game.write_text(game.read_text("utf-8").replace("resident.rank", f'ai = "{mode}", resident.rank'))
    assert "assert (2, 2) == (4, 2)" in run_pytest("-q", "sue").stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_reference_and_the_schema_are_fresh():
    for name, text in runpy.run_path(str(ROOT / "docs/make_reference.py"))["pages"]().items():
        assert (ROOT / "docs" / name).read_text("utf-8") == text, "run: python docs/make_reference.py"


def test_every_limit_is_stated():
    page = (ROOT / "docs/files.md").read_text("utf-8")
    for name, value in vars(limits).items():
        assert not name.isupper() or re.search(rf"(?<![\d,]){value:,}(?!,?\d)", page), name
