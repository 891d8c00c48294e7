"""The online table, for a visitor with no browser."""

import re
import secrets

from tests.support.servers import eventually

BOTS = dict.fromkeys(("left", "partner", "right"), "steady")


def start(client, **choices):
    """The reply is the lobby, or with no friends invited the table."""
    usual = {"_key": secrets.token_hex(12), "rules": "standard", "length": "one", "clock": "none"}
    return client.post("/play", data=usual | BOTS | choices)


def buttons(html):
    return re.findall(r'name="move" value="(\w+)"', html)


def turn_of(html):
    return int(re.search(r'data-next="[^"]*turn=(\d+)"', html)[1]) - 1


def cards_in(html):
    """Every card that is drawn, with its repeats."""
    return re.findall(r'cards\.svg\?\w+#([ATKQJ9][SHDC])"', html)


def own_turn(client, path):
    """The page once it offers a move, or the game is over."""
    return eventually(lambda: client.get(path).text, lambda t: buttons(t) or "Game over" in t)


def press(client, path, html, button, **fields):
    """Press a button, with the lowest bid and the first cards unless `fields` say otherwise."""
    form = {"turn": turn_of(html), "move": button}
    if button == "bid":
        form["amount"] = re.search(r'<option value="(\d+)"', html)[1]
    if button == "give":
        wanted = int(re.search(r'data-wanted="(\d+)"', html)[1])
        form["cards"] = re.findall(r'name="cards" value="(\w+)"', html)[:wanted]
    return client.post(f"{path}/move", data=form | fields)
