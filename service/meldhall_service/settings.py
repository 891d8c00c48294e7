"""What a host chooses when starting the server."""

from msgspec import Struct


class Settings(Struct, frozen=True, kw_only=True):
    # Anybody may get a token, and there is a ladder for their bots.
    open_signup: bool = False


DEFAULTS = Settings()
