"""Node, for the JavaScript bot and the linters: this machine's, or else one from conda-forge."""

import functools
import os
import shutil
import subprocess
from contextlib import contextmanager

from tests.support.paths import ROOT
from tests.support.programs.conda import conda_program

EXAMPLES = ROOT / "docs" / "bots"
OLDEST_MAJOR = 20


@functools.cache
def find_node():
    if node := shutil.which("node"):
        version = subprocess.check_output([node, "--version"], text=True)
        if int(version.lstrip("v").partition(".")[0]) >= OLDEST_MAJOR:
            return node
    return conda_program("node", "nodejs", "20")


@contextmanager
def javascript_bot(url, token):
    env = os.environ | {"MELDHALL_URL": url, "MELDHALL_TOKEN": token}
    command = [find_node(), EXAMPLES / "my_bot.mjs"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()
