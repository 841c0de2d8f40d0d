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


def has_venv() -> bool:
    """Whether `.venv` is complete, and was made in this place by this version of Python."""
    config = VENV / "pyvenv.cfg"
    if not (config.exists() and PYTHON.exists() and PYTHON.with_stem("pip").exists()):
        return False
    text = config.read_text("utf-8")
    return f"version = {sys.version_info.major}.{sys.version_info.minor}." in text and str(VENV) in text


def pip_install(*arguments: str) -> None:
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-warn-conflicts"]
    if subprocess.call([*pip, *arguments], cwd=ROOT, stdout=sys.stderr):
        sys.exit("error: the installation failed, as pip says above; check the network and run this again")


def install(extras: str) -> None:
    """Install what is missing. Packages that the user has added to `.venv` stay."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    installed = STAMP.read_text().split() if STAMP.exists() and has_venv() else []
    if digest in installed and (not extras or extras in installed):
        return
    print("Setting up .venv, which takes a minute the first time...", file=sys.stderr)
    if not has_venv() and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("error: .venv cannot be made; on Debian or Ubuntu, install the package python3-venv")
    pip_install("--editable", f".{extras}")
    if sys.version_info[:2] > NEWEST_FOR_ARCADE:
        # arcade pins a pymunk that has no wheel here, and runs as well on the one in pyproject.toml.
        pip_install("--no-deps", ARCADE)
    STAMP.write_text(f"{digest} {extras}")


def run_python(*arguments: str) -> int:
    # -P keeps a game's own files in the current folder from standing in for the libraries.
    command = [str(PYTHON), "-P", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Ctrl+C reaches the game too, which may have a question to ask.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def run_tests(arguments: "list[str]") -> int:
    """Run the tests that are named, or else all the project's own, on every core."""
    install("[test]")
    if any(Path(each.split("::")[0]).exists() for each in arguments if each):
        return run_python("-m", "pytest", *arguments)
    os.chdir(ROOT)
    # With worksteal, a file's tests mostly stay on one worker, and so share one browser or window.
    return run_python("-m", "pytest", "-n", "auto", "--dist", "worksteal", *arguments)


def run_command(arguments: "list[str]") -> int:
    install("")
    # `ecs-games` is not on the PATH, so the command's advice names this script.
    name = f"{Path(sys.orig_argv[0]).name} {sys.argv[0]}"
    return run_python("-c", f"from ecs_games.cli import main; main({name!r})", *arguments)


def main(arguments: "list[str]") -> int:
    if sys.version_info[:2] < OLDEST:
        sys.exit(f"error: this is Python {sys.version.split()[0]}; run it with Python 3.11 or later")
    try:
        return run_tests(arguments[1:]) if arguments[:1] == ["test"] else run_command(arguments)
    except KeyboardInterrupt:
        sys.exit("Setting up was stopped. Run this again to finish it.")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
