import errno
import json
import os
import subprocess
import sys

import pytest

from ecs_games import LoadError
from ecs_games.play import filesystem
from ecs_games.play.filesystem import write_file


def disk_full(_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_full_disk_leaves_the_old_file_whole(write, monkeypatch):
    path = write("work/level.txt", "old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(LoadError, match="No space left"):
        write_file(path, b"new")
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


def test_a_kill_during_a_save_leaves_the_old_file_whole(write):
    path = write("level.txt", "old")
    program = """if True:
        import os, pathlib
        from ecs_games.play.filesystem import write_file
        os.fsync = lambda _: os._exit(9)
        write_file(pathlib.Path("level.txt"), b"new")
    """
    assert (subprocess.call([sys.executable, "-c", program]), path.read_text()) == (9, "old")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_save_keeps_the_files_permissions(write, cli, mode):
    path = write("run.json", "")
    path.chmod(mode)
    cli("run", "sokoban", "--moves", "r", "--record", path)
    assert (json.loads(path.read_text())["game"], path.stat().st_mode & 0o777) == ("sokoban", mode)


def test_a_save_clears_away_what_a_killed_one_left(write):
    old, recent = write(".a[1].txt.0123abcd.tmp", "half"), write(".a[1].txt.4567abcd.tmp", "half")
    os.utime(old, (0, 0))
    write_file(old.with_name("a[1].txt"), b"new")
    assert (old.exists(), recent.exists()) == (False, True)


def test_a_page_downloads_what_it_cannot_keep(write, monkeypatch):
    kept, other, downloads = write("saved/a.txt", ""), write("b.txt", ""), {}
    browser = filesystem.Browser(kept.parent.resolve(), downloads.__setitem__, address="example.org/")
    monkeypatch.setattr(filesystem, "browser", browser)
    for path in (kept, other):
        write_file(path, b"new")
    assert (kept.read_bytes(), downloads) == (b"new", {"b.txt": b"new"})
    assert [filesystem.page_address_of(path) for path in (kept, other)] == ["", "example.org/"]
    assert ["downloads" in filesystem.saved_message(path) for path in (kept, other)] == [False, True]
