"""Writes `openapi.yaml`, for `make openapi`."""

import sys
from pathlib import Path

import msgspec

from meldhall_api.app import create_app
from meldhall_api.openapi import describe

if __name__ == "__main__":
    document = msgspec.yaml.encode(describe(create_app(None)))
    Path(sys.argv[1]).write_bytes(b"# Generated from the code by `make openapi`.\n" + document)
