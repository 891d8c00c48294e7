"""A director's command line, which talks to a test's server as its administrator."""

import json
import shlex

from click.testing import CliRunner

from meldhall_api.cli import main
from tests.support.servers import ADMIN_TOKEN


class Terminal:
    def __init__(self, url, folder):
        (folder / "admin.token").write_text(ADMIN_TOKEN)
        self.env = {"MELDHALL_URL": url, "MELDHALL_DATA": str(folder), "COLUMNS": "160"}

    def run(self, line, typed=None):
        return CliRunner().invoke(main, shlex.split(line), typed, self.env, catch_exceptions=False)

    def __call__(self, line, typed=None):
        done = self.run(line, typed)
        assert done.exit_code == 0, done.output
        return done.stdout

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def refusal(self, line, typed=None):
        done = self.run(line, typed)
        assert done.exit_code == 2, done.output
        return done.stderr
