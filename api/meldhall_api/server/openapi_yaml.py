"""Writes `openapi.yaml`, for `make openapi`, unless it already says the same."""

import sys
from pathlib import Path

import msgspec

from meldhall_api.server.app import create_app
from meldhall_api.web.openapi import build_document

if __name__ == "__main__":
    path, document = Path(sys.argv[1]), build_document(create_app(None))
    if not path.exists() or msgspec.yaml.decode(path.read_bytes()) != document:
        heading = b"# Generated from the code by `make openapi`.\n"
        path.write_bytes(heading + msgspec.yaml.encode(document))
