"""Node, for the JavaScript bot: this machine's, or else one from conda-forge."""

import asyncio
import functools
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import filelock
import platformdirs

EXAMPLES = Path(__file__).parents[2] / "docs" / "bots"
OLDEST_MAJOR = 18


@functools.cache
def find_node():
    if node := shutil.which("node"):
        version = subprocess.check_output([node, "--version"], text=True)
        if int(version.lstrip("v").partition(".")[0]) >= OLDEST_MAJOR:
            return node
    prefix = platformdirs.user_cache_path("meldhall-tests", ensure_exists=True) / "nodejs-20"
    with filelock.FileLock(prefix.with_suffix(".lock")):
        if not (prefix / "complete").exists():
            asyncio.run(_fetch(prefix))
            (prefix / "complete").touch()
    return shutil.which("node", path=os.pathsep.join(map(str, (prefix / "bin", prefix))))


async def _fetch(prefix):
    import rattler

    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], ["nodejs 20.*"], virtual_packages=machine)
    await rattler.install(records, prefix, show_progress=False)


@contextmanager
def javascript_bot(url, token):
    env = os.environ | {"MELDHALL_URL": url, "MELDHALL_TOKEN": token}
    command = [find_node(), EXAMPLES / "my_bot.mjs"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()
