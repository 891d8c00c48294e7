"""Writes `openapi.yaml`, for `make openapi`, unless it already says the same."""

import sys
from pathlib import Path

import msgspec

from meldhall_api.app import create_app
from meldhall_api.openapi import describe

if __name__ == "__main__":
    path, document = Path(sys.argv[1]), describe(create_app(None))
    if not path.exists() or msgspec.yaml.decode(path.read_bytes()) != document:
        heading = b"# Generated from the code by `make openapi`.\n"
        path.write_bytes(heading + msgspec.yaml.encode(document))
