"""Finding a Chromium, or installing one. Without one the tests fail; they never skip."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

# The headless shell opens a page with a quarter of the work.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Left to itself it calls home, which on a closed network is slow.
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


def find_chromium(playwright):
    with FileLock(Path(tempfile.gettempdir()) / f"meldhall-chromium-{os.getuid()}.lock"):
        said = []
        for command in _ways_to_install():
            if found := _installed(playwright):
                return found
            env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
            done = subprocess.run(command, capture_output=True, text=True, check=False, env=env)
            said.append(f"{' '.join(command)}\n{done.stderr[-500:]}")
        found = _installed(playwright)
        assert found, "Install Chromium, or name it in CHROMIUM.\n" + "\n".join(said)
        return found


def _installed(playwright):
    names = (os.environ.get("CHROMIUM", ""), *_NAMES, playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, names)), None)


def _ways_to_install():
    if os.getuid() == 0 and shutil.which("apt-get"):
        yield ["apt-get", "update"]
        yield [
            "apt-get",
            "install",
            "-y",
            "--no-install-recommends",
            "chromium-headless-shell",
            "fonts-liberation",
        ]
    yield [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
