name: Demo

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  demo:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, macos-15-intel, ubuntu-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    env:
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - name: Play a tournament, and catch the bot that cheats
        run: uv run meldhall demo --exit --data club
      - name: Open the same folder again, and back it up
        run: uv run meldhall backup club.backup --data club
      - name: Restore that into a new folder
        run: uv run meldhall restore club.backup --data restored
      - name: Check what was restored against its log
        run: uv run meldhall rebuild --check --data restored
