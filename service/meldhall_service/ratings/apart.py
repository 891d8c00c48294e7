"""Long computing in a process of its own. A thread would share the interpreter with live games."""

import asyncio
import gc
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from meldhall_engine.refusals import Refusal

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


async def apart(
    work: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    """Anything large should go and come as bytes, since unpickling holds the interpreter.

    Unlike a worker of multiprocessing's, the child cannot be left waiting by a killed server.
    """
    done = await asyncio.to_thread(
        subprocess.run,
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((work, args, kwargs)),
        stdout=subprocess.PIPE,
        check=True,
    )
    answer: Answer = pickle.loads(done.stdout)
    if isinstance(answer, Refusal):
        raise answer
    return answer


def _serve() -> None:
    gc.disable()  # What is built here lives until the process ends.
    work, args, kwargs = pickle.load(sys.stdin.buffer)
    try:
        answer = work(*args, **kwargs)
    except Refusal as refusal:
        answer = refusal
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
