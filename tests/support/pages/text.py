"""A page as its reader takes it in."""

import html
import re


def words(reply, status=200):
    """The text of the page's main part, on one line."""
    assert reply.status_code == status, reply.text
    main = re.search(r"<main.*</main>", reply.text, re.DOTALL)[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", main)).split())


def hidden(reply, name):
    return re.search(rf'name="{name}" value="([^"]*)"', reply.text)[1]


def home_of(night):
    return night.path.removeprefix("/v1")
