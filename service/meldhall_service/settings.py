"""What a host chooses when starting the server."""

from msgspec import Struct


class Settings(Struct, frozen=True, kw_only=True):
    # Anybody may get a token, and there is a ladder for their bots.
    open_signup: bool = False
    # What links and QR codes begin with, where the server cannot work that out.
    public_url: str | None = None
    # It listens on every address, so phones on the same network can reach it.
    on_network: bool = False


DEFAULTS = Settings()
