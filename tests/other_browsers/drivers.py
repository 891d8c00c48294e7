"""WebKit and Firefox under Selenium. On Debian, as root, whatever is missing is installed."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from tests.support.programs.conda import conda_program


def _program(name, package):
    if not shutil.which(name) and os.getuid() == 0 and shutil.which("apt-get"):
        env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for words in (["update"], ["install", "-y", "--no-install-recommends", package]):
            subprocess.run(["apt-get", *words], env=env, check=True)
    assert shutil.which(name), f"Install {name}. Debian has it in {package}."
    return shutil.which(name)


@contextmanager
def _screen():
    """WebKitGTK has no headless mode."""
    command = [_program("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    program = _program("WebKitWebDriver", "webkit2gtk-driver")
    with _screen() as display:
        service = webdriver.WebKitGTKService(program, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or _program("firefox-esr", "firefox-esr")
    options.add_argument("-headless")
    program = shutil.which("geckodriver") or conda_program("geckodriver", "geckodriver", "0.37")
    with webdriver.Firefox(options, webdriver.FirefoxService(program)) as driver:
        yield driver
