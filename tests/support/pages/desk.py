"""A director at the desk's pages, who fills in the forms that they are shown."""

from html import unescape
from html.parser import HTMLParser

from tests.support.pages.browsers import visitor

CLUB = [
    *("Ann Weber", "Bob Keller", "Cara Olsen", "Dan Novak", "Edna Schultz", "Frank Dombrowski"),
    *("Gloria Hansen", "Hal Brandt", "Irene Kowalski", "José Muñoz", "Kay O'Neill", "Lou Fischer"),
    *("Marge Lindqvist", "Ned Bauer"),
]


class _Forms(HTMLParser):
    """Each form's action, with what a browser would send if nothing were changed."""

    def __init__(self, html):
        super().__init__()
        self.forms = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        ticks = given.get("type") in ("radio", "checkbox")
        if tag == "form":
            self.forms.append((given["action"], {}))
        elif tag == "select":
            self._select = given["name"]
        elif tag == "option" and "selected" in given:
            self.forms[-1][1][self._select] = given["value"]
        elif tag == "input" and "name" in given and (not ticks or "checked" in given):
            self.forms[-1][1][given["name"]] = given.get("value", "")


def form_in(reply, ending, having=""):
    """The first whose action has this ending, and which has this field."""
    forms = _Forms(reply.text).forms
    return next(f for f in forms if f[0].endswith(ending) and (not having or having in f[1]))


def said(reply):
    """The text of a page's messages."""
    return unescape(reply.text.partition('<div id="messages">')[2].partition("</div>")[0])


class Desk:
    def __init__(self, api, names=(), start=False, **choices):
        self.api, self.director = api, api.player("Dora Director", director=True)
        self.http = visitor(api, self.director)
        choices = {"name": "Friday night", "seeding": "manual"} | choices
        made = self.send(self.http.get("/tournaments/new"), "/new", **choices)
        assert made.is_success, said(made)
        self.path = made.url.path
        self.v1 = "/v1" + self.path.removesuffix("/desk")
        if names:
            assert self.post("/roster", text="\n".join(names), **{"import": "yes"}).is_success
        if start:
            assert self.post("/start").is_success

    def get(self, path=""):
        return self.http.get(self.path + path)

    def post(self, path, **fields):
        return self.http.post(self.path + path, data=fields)

    def send(self, reply, ending, having="", **changes):
        action, fields = form_in(reply, ending, having)
        return self.http.post(action, data=fields | changes)

    def score(self, reply, ending="/scores", winner="", **scores):
        """Type each match's figures into its first boxes on a page."""
        typed = {}
        for match, figures in scores.items():
            row = next(name for name in form_in(reply, ending)[1] if name.startswith(f"{match}-"))
            boxes = dict(enumerate(figures)) | {"winner": winner}
            typed |= {row.replace("seen", str(box)): text for box, text in boxes.items()}
        return self.send(reply, ending, **typed)

    def match(self, id_):
        return self.api.get(f"{self.v1}/matches/{id_}")

    def entrants(self):
        return {each["name"]: each for each in self.api.items(f"{self.v1}/entrants")}

    def report(self, match, *scores):
        """As the first player at that table."""
        player = self.match(match)["results"][-1]["players"][0][0]
        token = self.api.post(f"/v1/players/{player}/tokens")["token"]
        by = self.director._replace(id=player, token=token)
        sent = self.api.send(
            "PUT", f"{self.v1}/matches/{match}/result", by, json={"scores": scores}
        )
        assert sent.is_success, sent.text
        return by
