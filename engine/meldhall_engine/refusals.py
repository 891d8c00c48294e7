"""The ways of saying no. Each has a stable code and a sentence that a player understands."""


class Refusal(Exception):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class Malformed(Refusal):
    """The input cannot be read."""


class Invalid(Refusal):
    """The input can be read, and the rules do not allow it."""


class Conflict(Refusal):
    """The request might have been right at another moment."""


class Forbidden(Refusal):
    """Somebody else could do this."""


class NotFound(Refusal):
    """There is no such thing."""
