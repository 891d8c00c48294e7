"""What a request raises when it does not succeed."""

from typing import Any

from meldhall_engine.refusals import Refusal


class Refused(Refusal):
    """The server's refusal. `code` is stable, and `problem` has all that it said."""

    def __init__(self, problem: dict[str, Any]) -> None:
        super().__init__(problem["code"], problem["detail"])
        self.problem = problem


class Unreachable(Refusal):
    """No Meldhall answered in time. A write may or may not have been done."""
