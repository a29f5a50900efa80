"""Whatever is thrown at a socket, the stored match stays legal."""

import json
import random
from typing import get_args

from barpoint import Match
from barpoint.formats import read_match
from barpoint.match.referee import PlainActionType
from tests.fixtures.seats import MATCH_RULES, Page, online_match, some_steps

JUNK = [None, True, -1, 0, 26, 10**30, 1.5, "", "roll", "\ud800", "\x00", [], [[]], {}, {"type": 1}]
TEXTS = ["", "{", "null", "[]", '"act"', "[" * 2000, '{"type":"act","seq":NaN}', "\x00", "é" * 5000]
ENDINGS = {"concede", "end_session", "accept", "drop"}


def damaged(value, chance):
    if isinstance(value, dict | list) and value and chance.random() < 0.8:
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        value[key] = damaged(value[key], chance)
        return value
    return chance.choice(JUNK)


def any_action(view, chance):
    name = chance.choice([*view["can"] * 6, *get_args(PlainActionType), "play", "resign"])
    if name in ENDINGS and (name == "concede" or name == "end_session" or chance.random() < 0.7):
        return any_action(view, chance)
    if name == "resign":
        return {"type": name, "kind": chance.choice(["single", "gammon", "backgammon"])}
    if name != "play":
        return {"type": name}
    if view["legal"] and chance.random() < 0.8:
        return {"type": name, "steps": some_steps(view["legal"], chance.choice)}
    steps = [[chance.randint(1, 25), chance.randint(1, 6)] for _ in range(chance.randint(0, 4))]
    return {"type": name, "steps": steps}


def test_the_stored_match_stays_legal(api, another_browser, database_url, monkeypatch):
    chance = random.Random(database_url.partition(":")[0])
    monkeypatch.setattr("secrets.token_hex", lambda size: chance.randbytes(size).hex())
    rules = MATCH_RULES | {"beavers": True, "raccoons": True, "jacoby": True}
    with (
        online_match(api, another_browser(), length=None, rules=rules) as (white, black),
        Page(another_browser(), white.id) as watcher,
    ):
        pages, sent, codes = [white, black, watcher], ["{}"], set()
        for _ in range(500):
            before = white.view
            page = chance.choice([white, black] * 3 + [watcher])
            action = any_action(page.view, chance)
            message = {"type": "act", "seq": before["seq"], "action": action}
            text = chance.choice(
                [json.dumps(message)] * 6
                + [json.dumps(damaged(message, chance)), chance.choice(sent), chance.choice(TEXTS)]
            )
            sent.append(text)
            page.send_text(text)
            refusals = [reply["code"] for reply in page.sync() if reply["type"] == "refused"]
            for each in pages:
                each.sync()
            white.until(lambda view: view["game"]["phase"] != "opening" or "roll" in view["can"])
            codes.update(refusals)
            if refusals:
                assert white.view == before
            else:
                assert page is not watcher
                assert json.loads(text)["seq"] == before["seq"] < white.view["seq"]
                assert before["game"]["actor"] in (None, *page.view["you"])
        score = white.view["score"]
        white.act("end_session" if "end_session" in white.view["can"] else "concede")

    assert codes == {"malformed", "too_large", "stale", "illegal", "forbidden"}
    record = read_match(api.get(f"/api/matches/{white.id}/export").content)
    assert record.dice_proof.check(record.throws()) > 10
    match = Match(None, record.rules)
    for played in record.games:
        game = match.new_game()
        for action in played.events:
            game = game.apply(action)
        match = match.record(game) if game.result else match
    assert list(match.score) == list(score.values())
    shown = [message["event"] for message in white.heard if message.get("event")]
    assert len(shown) == sum(len(played.events) for played in record.games)
