"""Runs the commands in deploy/ outside any container, on loopback: `make rehearse-deploy`.

Commands and settings are read from the files. Only paths, hosts and ports are changed.
"""

import json
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import yaml

from meldhall_service.local.cluster import private_database
from tests.support.backups import check_exports
from tests.support.paths import ROOT
from tests.support.servers import ADMIN_TOKEN, Api, eventually, sql

DEPLOY = ROOT / "deploy"
HOUSE_GAME = {"rules": {"hands": 1}, "seats": dict.fromkeys("NESW", "house:steady")}


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(command, env, **options):
    with subprocess.Popen(command, env=env, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def answers(url, **options):
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False, **options).is_success


def stop(server):
    began = time.monotonic()
    server.terminate()
    assert server.wait(10) == 0
    return f"stopped in {time.monotonic() - began:.1f} s"


class Image:
    """The Dockerfile's build stage, run in a folder; and what its last stage would run."""

    def __init__(self, folder):
        text = (DEPLOY / "Dockerfile").read_text().replace("\\\n", "")
        text = text.replace("/opt/meldhall", str(folder / "opt"))
        build, final = (
            re.findall(r"^([A-Z]+) (.*)", stage, re.M) for stage in text.split("\nFROM ")[1:]
        )
        source, self.folder, self.says = folder / "source", folder, dict(final)
        for instruction, arguments in build:
            if instruction == "COPY":
                *names, target = arguments.split()
                (source / target).mkdir(parents=True, exist_ok=True)
                for name in (DEPLOY.parent / name for name in names):
                    ignore = shutil.ignore_patterns("__pycache__")
                    if name.is_dir():
                        shutil.copytree(name, source / target, ignore=ignore, dirs_exist_ok=True)
                    else:
                        shutil.copy(name, source / target)
            elif instruction == "RUN":
                output(
                    "sh", "-c", arguments, cwd=source, env=os.environ | pairs(dict(build)["ENV"])
                )
        shutil.rmtree(source)

    def command(self, arguments=None):
        return json.loads(self.says["ENTRYPOINT"]) + (arguments or json.loads(self.says["CMD"]))

    def env(self, settings):
        own = pairs(self.says["ENV"].replace("$PATH", os.defpath))
        here = {"MELDHALL_HOST": "127.0.0.1", "MELDHALL_PORT": str(free_port())}
        return own | settings | here | {"MELDHALL_DATA": str(self.folder / "unused")}


def pairs(text):
    return dict(pair.split("=", 1) for pair in shlex.split(text))


def compose(image, new_database, folder):
    domain, redis_port = f"localhost:{free_port()}", free_port()
    given = {"DOMAIN": domain, "POSTGRES_PASSWORD": "unused", "MELDHALL_ADMIN_TOKEN": ADMIN_TOKEN}
    tool = os.environ.get("COMPOSE", "docker-compose").split()
    config = output(*tool, "config", "--format", "json", cwd=DEPLOY, env=os.environ | given)
    services = json.loads(config)["services"]
    here = {
        "MELDHALL_DATABASE_URL": new_database("compose"),
        "MELDHALL_REDIS_URL": f"redis://127.0.0.1:{redis_port}",
    }
    env = image.env(services["meldhall"]["environment"] | here)
    redis = [*services["redis"]["command"], "--bind", "127.0.0.1", "--port", str(redis_port)]

    local = "admin off\ndefault_bind 127.0.0.1\nskip_install_trust\nauto_https disable_redirects"
    (folder / "Caddyfile").write_text(
        (DEPLOY / "Caddyfile").read_text().replace("admin off", local)
    )
    homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    proxy_env = os.environ | given | homes | {"UPSTREAM": f"127.0.0.1:{env['MELDHALL_PORT']}"}
    authority = folder / "caddy/pki/authorities/local/root.crt"

    with ExitStack() as stack:
        log = stack.enter_context((folder / "compose.log").open("w"))
        quiet = {"stdout": log, "stderr": log, "cwd": folder}
        stack.enter_context(running(redis, os.environ, **quiet))
        stack.enter_context(running(["caddy", "run"], proxy_env, **quiet))
        server = stack.enter_context(running(image.command(), env, **quiet))
        health_check = json.loads(image.says["HEALTHCHECK"].partition("CMD ")[2])
        eventually(lambda: subprocess.run(health_check, env=env, **quiet).returncode == 0)
        eventually(lambda: authority.exists() and authority.read_text())
        api, trust = Api(f"https://{domain}"), ssl.create_default_context(cafile=authority)
        api.http = httpx.Client(base_url=api.url, verify=trust, timeout=30, trust_env=False)
        eventually(lambda: answers(f"{api.url}/ready", verify=trust))

        api.post("/v1/games", HOUSE_GAME)
        eventually(lambda: api.items("/v1/games")[0]["ending"])
        check_exports(api)
        assert api.post("/v1/sign-in-links", {})["url"].startswith(api.url)
        table, stream = api.table(), {"Accept": "text/event-stream"}
        backup = output(*image.command(["backup", "-"]), env=env)
        with api.http.stream("GET", f"{table.path}/events", headers=stream) as events:
            lines = events.iter_lines()
            assert any("game_created" in line for line in lines)
            print(f"Compose: played over HTTPS, and with a stream open {stop(server)}.")
    return backup


def kubernetes(image, new_database, backup):
    manifests = yaml.safe_load_all(output("kustomize", "build", DEPLOY / "kubernetes"))
    kinds = {manifest["kind"]: manifest for manifest in manifests}
    job, pod = (
        kinds[k]["spec"]["template"]["spec"]["containers"][0] for k in ("Job", "Deployment")
    )
    secret = {"MELDHALL_DATABASE_URL": new_database("pods"), "MELDHALL_ADMIN_TOKEN": ADMIN_TOKEN}
    output(*image.command(["restore", "-"]), env=image.env(secret), input=backup)
    output(*image.command(job["args"]), env=image.env(secret))
    env = image.env(kinds["ConfigMap"]["data"] | secret)
    api = Api(f"http://127.0.0.1:{env['MELDHALL_PORT']}")
    with running(image.command(pod["args"]), env, stdout=subprocess.DEVNULL) as server:
        for probe in ("startupProbe", "livenessProbe", "readinessProbe"):
            eventually(lambda probe=probe: answers(api.url + pod[probe]["httpGet"]["path"]))
        check_exports(api)
        print(f"Kubernetes: restored, migrated, answered every probe, and {stop(server)}.")
    assert not (image.folder / "unused").exists(), "It writes where a container is read-only."


def systemd(folder):
    unit = (DEPLOY / "meldhall.service").read_text().replace("/opt/meldhall", str(folder / "opt"))
    settings = dict(re.findall(r"^(\w+)=(.*)", unit.replace("/var/lib", str(folder)), re.M))
    port, command = free_port(), settings["ExecStart"].split()
    env = os.environ | pairs(settings["Environment"]) | {"MELDHALL_PORT": str(port)}
    with running(command, env, stdout=subprocess.DEVNULL) as server:
        eventually(lambda: answers(f"http://127.0.0.1:{port}/ready"))
        output(command[0], "backup", folder / "nightly.backup", env=env)
        print(f"systemd: served from its private database, backed up, and {stop(server)}.")


def rehearse(folder):
    image = Image(folder)
    print("Dockerfile: built and installed.")
    with private_database(folder) as url:

        def new_database(name):
            sql(url, f"CREATE DATABASE {name}")
            return url.replace("/postgres?", f"/{name}?")

        kubernetes(image, new_database, compose(image, new_database, folder))
    systemd(folder)


if __name__ == "__main__":
    for name in [name for name in os.environ if name.startswith("MELDHALL_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as scratch:
        rehearse(Path(scratch))
