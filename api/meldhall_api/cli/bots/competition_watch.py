"""What `bot run` tells an author whose bot is in a competition."""

import time

import click

from meldhall_api.cli.shared.output import printable
from meldhall_api.cli.shared.remote import Json
from meldhall_api.cli.shared.replies import local_time
from meldhall_client import Client
from meldhall_engine.text.notation import counted

_SECONDS_BETWEEN_LOOKS = 3


class CompetitionWatch:
    """Follows a competition from stage to stage, and says what each means for one bot."""

    def __init__(self, client: Client, ladder: str, bot: str) -> None:
        self._client, self._ladder, self._bot = client, ladder, bot
        self._seen: tuple[str, bool] | None = None
        self._next_look = 0.0
        self._is_done = False

    def is_done(self) -> bool:
        """Whether the bot will get no more games: the final is over, or is for other bots."""
        if self._is_done or time.monotonic() < self._next_look:
            return self._is_done
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        ladder = self._client.request("GET", f"/v1/ladders/{self._ladder}")
        if (now := (ladder["stage"], ladder["status"] == "closed")) != self._seen:
            self._seen = now
            news, self._is_done = self._news(
                self._client.request("GET", f"/v1/competitions/{self._ladder}")
            )
            click.echo(printable(news), err=True)
        return self._is_done

    def _news(self, competition: Json) -> tuple[str, bool]:
        own = next((each for each in competition["table"] if each["player"] == self._bot), None)
        if competition["stage"] != "finished" and competition["status"] == "closed":
            return "The host has closed the competition, with no result.", True
        if competition["stage"] == "practice":
            return self._before_the_final(competition), False
        if own is None:
            return "The final has begun, and this bot is not in it.", True
        if competition["stage"] == "final":
            games = counted(competition["games"] * (len(competition["table"]) - 1), "game")
            grace = counted(own["grace_seconds_left"], "second")
            return f"This bot is in the final, of {games}. After {grace} away, it forfeits.", False
        place = f"rank {own['rank']} of {len(competition['table'])}"
        score = f"{own['points']:g} points from {counted(own['games'], 'game')}"
        return f"The final is over: {place}, with {score}.", True

    def _before_the_final(self, competition: Json) -> str:
        news = f"The final begins at {local_time(competition['deadline'])}."
        if any(each["bot"] == self._bot and each["nominated"] for each in competition["authors"]):
            return f"{news} This bot is nominated: have it running then."
        return f"{news} Choose your bot for it with `meldhall bot nominate`, and have it running."
