#!/usr/bin/env python3
"""Set up `.venv` if need be, and run ecs-games in it.

python run.py             the menu
python run.py test ...    the tests; further arguments go to pytest
python run.py ...         anything else goes to the `ecs-games` command
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"
OLDEST, NEWEST_FOR_ARCADE = (3, 11), (3, 13)
ARCADE = "arcade==3.3.3"


def pip_install(*arguments: str) -> None:
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-warn-conflicts"]
    if subprocess.call([*pip, *arguments], cwd=ROOT, stdout=sys.stderr):
        sys.exit("error: the installation failed, as pip says above; check the network and run this again")


def install(extras: str) -> None:
    """Again only when the project's needs, its place or the Python have changed."""
    setting = repr((sys.version_info[:2], str(ROOT))).encode()
    wanted = hashlib.sha256(setting + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    done = STAMP.read_text().split() if STAMP.exists() and PYTHON.exists() else []
    if wanted in done and (not extras or extras in done):
        return
    print("Setting up .venv, which takes a minute the first time...", file=sys.stderr)
    if wanted not in done and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("error: .venv cannot be made; on Debian or Ubuntu, install the package python3-venv")
    pip_install("--editable", f".{extras}")
    if sys.version_info[:2] > NEWEST_FOR_ARCADE:
        # It pins a pymunk that has no wheel here, and runs as well on the one in pyproject.toml.
        pip_install("--no-deps", ARCADE)
    STAMP.write_text(f"{wanted} {extras}")


def main(arguments: "list[str]") -> int:
    if sys.version_info[:2] < OLDEST:
        sys.exit(f"error: this is Python {sys.version.split()[0]}; run it with Python 3.11 or later")
    testing = arguments[:1] == ["test"]
    install("[test]" if testing else "")
    if testing:
        return subprocess.call([str(PYTHON), "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    # -P keeps a game's own files in the current folder from standing in for the libraries.
    command = [str(PYTHON), "-P", "-m", "ecs_games", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Ctrl+C reaches the game too, which may have a question to ask.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
