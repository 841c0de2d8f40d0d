"""A small stand-in for Pyodide, from a folder, an archive and a server on this machine."""

import hashlib
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from ecs_games import LoadError
from ecs_games.frontends.web.export import runtime

PARTS = {"pyodide.mjs": b"loader", "pyodide.asm.wasm": b"python" * 20_000}


@pytest.fixture(autouse=True)
def stand_in(apart, monkeypatch, write):
    pins = {name: (len(content), hashlib.sha256(content).hexdigest()) for name, content in PARTS.items()}
    monkeypatch.setattr(runtime, "FILES", pins)
    monkeypatch.setenv("ECS_GAMES_CACHE", "cache")
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("no_proxy", "*")
    for name, content in PARTS.items():
        write(f"copy/{name}", content)


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory="copy")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        server.address = f"http://127.0.0.1:{server.server_port}/"
        yield server
        server.shutdown()


def test_it_is_downloaded_with_progress_and_then_cached(server):
    steps = []
    assert runtime.cached() is None
    assert runtime.fetched(steps.append, server.address) == PARTS == runtime.cached()
    assert len(steps) > 2
    assert sum(steps) == sum(map(len, PARTS.values()))


def test_a_download_with_another_hash_is_refused_and_not_kept(server, write):
    write("copy/pyodide.mjs", b"LOADER")
    with pytest.raises(LoadError, match=r"pyodide\.mjs is damaged"):
        runtime.fetched(print, server.address)
    assert not Path("cache").exists()


def test_offline_it_says_what_to_do(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(LoadError, match=r"go online and export again, or run `npm pack .*--runtime"):
        runtime.fetched(print, server.address)


def test_a_damaged_cache_is_no_cache(server, write):
    runtime.fetched(print, server.address)
    write(f"cache/pyodide-{runtime.VERSION}/pyodide.mjs", b"")
    assert runtime.cached() is None


def test_a_local_copy_is_a_folder_or_an_archive():
    assert runtime.local(Path("copy")) == PARTS
    assert runtime.local(Path(shutil.make_archive("pack", "gztar", base_dir="copy"))) == PARTS


@pytest.mark.parametrize(
    ("copy", "words"),
    [("nowhere", "cannot be read"), ("copy/pyodide.mjs", "not a whole tar archive"), (".", "is missing")],
)
def test_a_wrong_local_copy_is_named(cli, copy, words):
    result = cli("export", "snake", "-o", "snake.html", "--runtime", copy)
    assert result.exit_code == 1
    assert words in result.stderr
    assert not Path("snake.html").exists()


@pytest.mark.parametrize("npm", ["not a program", "#!/bin/sh\nexit 1", "#!/bin/sh\nexit 0"])
def test_if_npm_fails_it_is_downloaded(server, write, monkeypatch, npm):
    write("bin/npm", npm).chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("bin").absolute()))
    assert runtime.fetched(print, server.address) == PARTS
