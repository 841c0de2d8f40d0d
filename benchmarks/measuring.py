"""Each side of a benchmark runs in a process of its own, and gives a figure whenever it is asked for one."""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Work = Callable[[], Any]
Side = Callable[[], Work]
"""It sets up, and gives one unit of work to repeat."""
Measure = Callable[[Work], float]
_ROUND_SECONDS = 0.2


class NotRunError(Exception):
    """This side needs something that is not here."""


def seconds_each(work: Work) -> float:
    """The CPU time of this thread, so that neither other programs nor the GL driver's threads count."""
    done, batch, began = 0, 1, time.thread_time()
    while (spent := time.thread_time() - began) < _ROUND_SECONDS:
        for _ in range(batch):
            work()
        done, batch = done + batch, max(done // 8, 1)
    return spent / done


def own_figure(work: Work) -> float:
    """For work that measures itself."""
    return float(work())


@contextmanager
def running(side: Side, measure: Measure, checkout: Path) -> Iterator[Callable[[], float]]:
    """The side imports ecs_games from this checkout."""
    path = os.pathsep.join(filter(None, [str(checkout), os.environ.get("PYTHONPATH")]))
    pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", "import measuring; measuring.serve()"]
    with subprocess.Popen(
        command, cwd=Path(__file__).parent, env=os.environ | {"PYTHONPATH": path}, **pipes
    ) as child:

        def ask(message: object = None) -> float:
            child.stdin.write(pickle.dumps(message))
            child.stdin.flush()
            if isinstance(answer := pickle.load(child.stdout), str):
                raise NotRunError(answer)
            return answer

        # The first round warms the caches, and is not counted.
        ask((side, measure))
        yield ask


def serve() -> None:
    answers = os.fdopen(os.dup(1), "wb", buffering=0)
    # Some peers print as they start.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    try:
        side, measure = pickle.load(sys.stdin.buffer)
        work = side()
        while True:
            pickle.dump(measure(work), answers)
            pickle.load(sys.stdin.buffer)
    except EOFError:
        pass
    except Exception as error:  # A peer may be missing, or a display, or a feature of an older commit.
        pickle.dump(f"{type(error).__name__}: {error}", answers)
