"""The calls of the desk's page, without the page."""

import json
import re
from uuid import uuid4


class Browser:
    """Fetches ahead as it opens. `hand` is the ids of its articles, in turn."""

    def __init__(self, client):
        self.client, self.hand, self.cards = client, [], {}
        self.send()

    def send(self, *acts):
        parcel = {"coder": self.client.user.id, "acts": acts, "holding": self.hand}
        answer = self.client.post("/desk/sync/", parcel, content_type="application/json").json()
        self.hand = answer["hand"]
        for card in answer["cards"]:
            self.cards[int(re.search(r'data-article="(\d+)"', card)[1])] = card
        return answer

    def act(self, kind, article=None, **fields):
        card = self.cards[article or self.hand[0]]
        handout = re.search(r'name="handout" value="([^"]+)"', card)[1]
        return {"kind": kind, "id": uuid4().hex, "handout": handout, **fields}

    def vote(self, verdict="not_hateful", *findings, note="", article=None):
        form = {"verdict": verdict, "findings": json.dumps(findings), "note": note}
        return self.act("vote", article, form=form, seconds=4.5)


def undoing(vote):
    return {"kind": "undo", "id": uuid4().hex, "vote": vote["id"]}
