"""Programs from conda-forge, for a machine that lacks them."""

import asyncio
import os
import shutil

import filelock
import platformdirs


def conda_program(name, package, version):
    cache = platformdirs.user_cache_path("meldhall-tests", ensure_exists=True)
    prefix = cache / f"{package}-{version}"
    with filelock.FileLock(cache / f"{prefix.name}.lock"):
        if not (prefix / "complete").exists():
            asyncio.run(_fetch(f"{package} {version}.*", prefix))
            (prefix / "complete").touch()
    return shutil.which(name, path=os.pathsep.join(map(str, (prefix / "bin", prefix))))


async def _fetch(wanted, prefix):
    import rattler

    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], [wanted], virtual_packages=machine)
    await rattler.install(records, prefix, show_progress=False)
