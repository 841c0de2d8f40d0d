import hashlib
import io
import re
import tarfile

import pytest

from ecs_games.frontends.web.export import engine
from ecs_games.frontends.web.export.studio import codemirror
from ecs_games.frontends.web.export.studio.manual import manual_pages
from ecs_games.loading.problems import LoadError

SOURCE = b"export const editor = 1;"
MODULE = codemirror.Module("@an/editor", "1.2.3", "dist/index.js", hashlib.sha256(SOURCE).hexdigest())


@pytest.fixture
def one_module(tmp_path, monkeypatch):
    monkeypatch.setenv("ECS_GAMES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(codemirror, "MODULES", {"editor": MODULE})
    return f"{(tmp_path / 'cdn').as_uri()}/"


def test_codemirror_is_checked_and_then_cached(one_module, write, tmp_path):
    served = write("cdn/@an/editor@1.2.3/dist/index.js", SOURCE + b" ")
    with pytest.raises(LoadError, match=r"missing or damaged.*npm pack"):
        codemirror.sources(address=one_module)
    served.write_bytes(SOURCE)
    assert codemirror.sources(address=one_module) == {"editor": SOURCE}
    served.unlink()
    assert codemirror.sources(address=one_module) == {"editor": SOURCE}
    next((tmp_path / "cache").rglob("*.js")).write_bytes(b"changed")
    with pytest.raises(LoadError):
        codemirror.sources(address=one_module)


def test_codemirror_comes_from_npms_archives_on_a_machine_that_is_never_online(one_module, tmp_path):
    with tarfile.open("an-editor-1.2.3.tgz", "w:gz") as archive:
        member = tarfile.TarInfo("package/dist/index.js")
        member.size = len(SOURCE)
        archive.addfile(member, io.BytesIO(SOURCE))
    assert codemirror.sources(tmp_path, one_module) == {"editor": SOURCE}


def test_a_plain_page_has_none_of_the_studio():
    assert [name for name in engine._sources() if re.search("studio|pytest|testing|lessons", name)] == []


def test_each_link_in_the_pages_manual_leads_to_a_heading_in_it():
    pages = manual_pages()
    everything = "".join(page["html"] for page in pages.values())
    links = set(re.findall(r'data-page="(.*?)" data-to="(.*?)"', everything))
    assert ("ecs_games/systems/ghost_targeting.py", "") in links
    assert [(name, to) for name, to in links if to and f'data-anchor="{to}"' not in pages[name]["html"]] == []
    assert re.findall(r'<img src="(?!data:)', everything) == []
