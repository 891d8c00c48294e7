"""The errors raised when a request is refused. Each has a stable code and a plain sentence."""

from meldhall_engine.sentences import Sentence


class Refusal(Exception):
    """A refused request. Programs go by `code`, and people read `detail`.

    `sentence` is the detail with its ids and figures still as fields, for a page to word.
    """

    def __init__(self, code: str, detail: str | Sentence) -> None:
        super().__init__(code, str(detail))
        self.code = code
        self.sentence = Sentence(detail)

    @property
    def detail(self) -> str:
        return str(self.sentence)

    @detail.setter
    def detail(self, text: str) -> None:
        self.sentence = Sentence(text)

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
