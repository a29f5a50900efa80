"""However a match is played and left, everything that tells of it names the right winner."""

import contextlib
import dataclasses
import random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from barpoint import Preset
from barpoint.formats import read_match
from barpoint.match import correspondence
from barpoint.match.referee import READY_MILLISECONDS
from barpoint.services.limits import Limits
from barpoint.services.matches.deadlines import DAY
from barpoint.services.matches.uptime import Uptime
from tests.fixtures.deadlines import age
from tests.fixtures.jobs import finished, until
from tests.fixtures.seats import Page, local_match, online_match, some_steps

OTHER = {"white": "black", "black": "white"}
WAYS_OUT = {"concede", "end_session"}
CLOCK = {"reserve": 60, "delay": 5}
BEAVERS = {"beavers": True, "raccoons": True, "automatic_doubles": 1}
PRESETS = [
    *({"length": p.match().length, "rules": dataclasses.asdict(p.rules)} for p in Preset),
    *({"length": None, "rules": BEAVERS | {"jacoby": jacoby}} for jacoby in (True, False)),
]
ENDINGS = {
    "computer": {"played", "conceded", "stopped"},
    "device": {"played", "conceded", "stopped"},
    "online": {"played", "conceded", "stopped", "claimed", "timeout"},
}
CHOICES = st.integers(0, 999)


def has_settled(view):
    """After a tied throw for the start, the server throws again."""
    return (
        view["game"]["phase"] != "opening"
        or view["result"]
        or view["ready"]
        or "roll" in view["can"]
    )


@dataclasses.dataclass
class Club:
    """What outlasts an example: the server, its time, and what has been seen there."""

    mode: str
    browsers: list
    now: int = 0
    number: int = 0
    endings: set = dataclasses.field(default_factory=set)

    def let_pass(self, milliseconds, match_id):
        async def tick():
            (await self.lobby.room(match_id, None)).tick()

        self.now += milliseconds
        self.browsers[0].portal.call(tick)

    def let_a_day_pass(self):
        services = self.browsers[0].app.state.services
        age(services.database, DAY)
        self.browsers[0].portal.call(services.chores.enforce_deadlines)

    def wait_for_forced_moves(self, match_id):
        room = self.browsers[0].portal.call(self.lobby.room, match_id, None)
        until(lambda: not correspondence.forced(room.state))

    @property
    def lobby(self):
        return self.browsers[0].app.state.services.lobby


class Evening(RuleBasedStateMachine):
    """One match after another. A rule that does not fit the moment does nothing."""

    def __init__(self, club):
        super().__init__()
        self.club, self.table, self.pages = club, contextlib.ExitStack(), []

    @initialize(number=CHOICES)
    def sit_down(self, number):
        """`number` settles the terms and the dice."""
        club, terms = self.club, PRESETS[number % len(PRESETS)]
        club.number = number
        if club.mode == "online":
            terms = terms | {"clock": CLOCK if terms["length"] and number % 2 else None}
            terms |= {"days": 1 if terms["length"] and number % 4 == 2 else None}
            self.pages = list(self.table.enter_context(online_match(*club.browsers, **terms)))
            self.catch_up()
        else:
            self.pages = [self.table.enter_context(local_match(*club.browsers, club.mode, **terms))]

    @property
    def view(self):
        return self.pages[0].view

    def page_of(self, color):
        return next(page for page in self.pages if color in page.view["you"])

    def seat(self, choice):
        seats = [color for page in self.pages for color in page.view["you"]]
        return seats[choice % len(seats)]

    def catch_up(self):
        """Until a person has to act."""
        if self.view["days"]:
            self.club.wait_for_forced_moves(self.view["id"])
        for page in self.pages:
            page.sync()
            page.until(has_settled)
        if self.club.mode == "computer":
            self.pages[0].until(lambda view: view["result"] or set(view["can"]) - WAYS_OUT)

    def act(self, page, action, **fields):
        before = self.view
        assert page.attempt(action, **fields) is None
        self.catch_up()
        if before["clock"] and action == "next_game":
            assert (self.view["game"]["phase"] == "opening") == bool(before["ready"])

    def play_on(self, choices):
        for choice in choices:
            offers = [
                (page, action)
                for page in self.pages
                for action in page.view["can"]
                if action not in {*WAYS_OUT, "auto_play"}
            ]
            page, action = offers[choice % len(offers)]
            fields = {}
            if action == "play":
                fields["steps"] = some_steps(page.view["legal"])
            elif action == "resign":
                fields["kind"] = ["single", "gammon", "backgammon"][choice % 3]
            self.act(page, action, **fields)
            if self.view["result"]:
                self.conclude("played")

    def resign_a_game(self):
        for action in "next_game", "next_game", "roll", "resign", "accept":
            fields = {"kind": "backgammon"} if action == "resign" else {}
            for page in [page for page in self.pages if action in page.view["can"]][:1]:
                self.act(page, action, **fields)
        if self.view["result"]:
            self.conclude("played")

    @rule(choices=st.lists(CHOICES, min_size=2, max_size=6), restarts=st.booleans())
    def play(self, choices, restarts):
        self.play_on(choices)
        if restarts:
            self.restart()

    @rule(games=st.sampled_from([1, 2, 0]), turns=st.integers(0, 4), way=CHOICES)
    def go(self, games, turns, way):
        """Most faults need a lead, so games are given away first. Online, some just walk off."""
        number = self.club.number
        for step in [self.resign_a_game] * games + [lambda: self.play_on([0])] * turns:
            step()
            if self.club.number != number:
                return
        is_unannounced = self.club.mode == "online" and way % 4 < 2
        (self.walk_away if is_unannounced else self.leave)(self.seat(way))

    def leave(self, leaver):
        page, before = self.page_of(leaver), self.view
        (way,) = WAYS_OUT & set(page.view["can"])
        page.send(type="act", seq=before["seq"], action={"type": way}, color=leaver)
        page.until(lambda view: view["result"])
        self.conclude("conceded" if way == "concede" else "stopped", leaver, before)

    def walk_away(self, leaver):
        """The other player can always bring it to an end."""
        stayer = self.page_of(OTHER[leaver])
        stayer.sync()
        self.page_of(leaver).close()
        self.pages = [stayer]
        assert stayer.next("presence")["connected"] == [OTHER[leaver]]
        if self.view["clock"]:
            self.wait_for_the_clock(leaver)
        elif self.view["days"]:
            self.wait_for_the_deadline(leaver)
        else:
            self.club.let_pass(1000 * Limits.claim_after_seconds, stayer.id)
            before = self.view
            stayer.act("claim")
            self.conclude("claimed", leaver, before)

    def wait_for_the_clock(self, leaver):
        (stayer,) = self.pages
        while not self.view["result"] and self.view["game"]["actor"] != leaver:
            if self.view["ready"] and not set(self.view["can"]) - WAYS_OUT:
                self.club.let_pass(READY_MILLISECONDS, stayer.id)
                stayer.until(lambda view: not view["ready"])
            elif self.view["game"]["phase"] == "opening":
                stayer.attempt("roll")
            else:
                stayer.move_on()
            stayer.until(has_settled)
        if (before := self.view)["result"]:
            self.conclude("played")
        else:
            self.club.let_pass(
                before["clock"]["reserve"][leaver] + 1000 * CLOCK["delay"], stayer.id
            )
            stayer.until(lambda view: view["result"])
            self.conclude("timeout", leaver, before)

    def wait_for_the_deadline(self, leaver):
        while not self.view["result"] and self.view["game"]["actor"] != leaver:
            self.pages[0].move_on()
            self.catch_up()
        if (before := self.view)["result"]:
            self.conclude("played")
        else:
            self.club.let_a_day_pass()
            self.conclude("timeout", leaver, before)

    def restart(self):
        """The match comes back from the database as it was."""
        before = [page.view for page in self.pages]
        self.table.close()
        self.club.lobby._rooms.clear()
        self.pages = [self.table.enter_context(Page(old.client, old.id)) for old in self.pages]
        assert [page.view for page in self.pages] == before

    @invariant()
    def everyone_can_leave(self):
        assert all(WAYS_OUT & set(page.view["can"]) for page in self.pages)

    def conclude(self, ending, leaver=None, before=None):
        self.catch_up()
        view, length = self.view, self.view["game"]["length"]
        score = view["score"]
        for color in OTHER:
            won = sum(game["points"] for game in view["results"] if game["winner"] == color)
            assert score[color] == won
        if leaver:
            cost = before["forfeits"][leaver] if before["forfeits"] else 0
            stayer = OTHER[leaver]
            assert score == before["score"] | {stayer: before["score"][stayer] + cost}
            if length is None and self.club.mode != "online" and before["game"]["actor"]:
                assert cost >= before["game"]["cube"]["value"]
        if leaver and length:
            winner = OTHER[leaver]
        else:
            winner = max(score, key=score.get) if len(set(score.values())) == 2 else None
            assert length is None or score[winner] >= length
        assert (view["result"], view["ended_by"]) == ({"winner": winner, "ending": ending}, leaver)
        self.restart()
        self.check_what_is_told(view, winner, leaver and {"reason": ending, "by": leaver})
        self.club.endings.add(ending)
        self.table.close()
        self.sit_down(self.club.number + 1)

    def check_what_is_told(self, view, winner, stop):
        browser, length, path = self.pages[0].client, view["game"]["length"], f"/{view['id']}"
        for each in self.club.browsers:
            listed = each.get("/api/matches?finished=true&limit=200").json()["matches"]
            (row,) = [row for row in listed if row["id"] == view["id"]]
            assert (row["result"], row["score"]) == (view["result"], view["score"])

        capped = {color: min(points, length or points) for color, points in view["score"].items()}
        record = read_match(browser.get(f"/api/matches{path}/export").content)
        assert (record.winner, list(record.score)) == (winner, list(capped.values()))
        assert (record.stop and dataclasses.asdict(record.stop)) == stop
        assert {odd.kind for odd in record.oddities()} <= {"unfinished"}
        was_played = any(game.final.opened for game in record.games)
        for kind in ("mat", "sgf") if was_played else ():
            reply = browser.get(f"/api/matches{path}/export?format={kind}")
            assert reply.is_success, reply.text
            other = read_match(reply.content)
            assert other.winner == winner if length else other.score == record.score

        started = browser.post(f"/api/reviews/of-match{path}").json()
        if "id" not in started:
            assert "Nothing was played" in started["message"]
            assert not any(game.final.position != game.start.position for game in record.games)
            return
        review = finished(browser, f"/api/reviews/{started['id']}")
        assert review["listing"]["result"] == {"length": length, "score": capped, "winner": winner}
        assert [review["findings"][k] for k in ("winner", "score", "stop")] == [
            winner,
            capped,
            stop,
        ]
        browser.delete(f"/api/reviews/{started['id']}")

    def teardown(self):
        """A match left under way would keep the reviews of later ones, with its dice, sealed."""
        with self.table:
            for way in WAYS_OUT & set(self.view["can"] if self.pages else ()):
                self.pages[0].attempt(way)


@pytest.fixture(params=ENDINGS)
def club(request, api, another_browser, monkeypatch):
    club = Club(request.param, [api, another_browser()] if request.param == "online" else [api])

    def throw(seed, entropy, number):
        return tuple(random.Random(1000 * club.number + number).choices(range(1, 7), k=2))

    monkeypatch.setattr("barpoint.dice.throw", throw)
    monkeypatch.setattr(Uptime, "now", lambda _: club.now)
    return club


def test_whatever_happens_in_an_evening(club):
    examples = settings().max_examples // 16
    brief = settings(max_examples=examples, stateful_step_count=14, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Evening(club), settings=brief)


def test_an_evening_with_every_preset_and_every_ending(club, request):
    """What chance might leave out."""
    evening = Evening(club)
    request.addfinalizer(evening.teardown)
    evening.sit_down(0)
    for games, turns, way in (
        (1, 0, 0),
        (1, 0, 0),
        (1, 0, 1),
        (2, 0, 0),
        (1, 4, 3),
        (0, 2, 2),
        (1, 0, 0),
        (1, 0, 2),
    ):
        evening.go(games, turns, way)
    assert club.number >= len(PRESETS)
    assert club.endings == ENDINGS[club.mode]


@pytest.mark.parametrize("club", ["online"], indirect=True)
def test_a_correspondence_match_that_its_leader_leaves(club, request):
    evening = Evening(club)
    request.addfinalizer(evening.teardown)
    evening.sit_down(2)
    evening.resign_a_game()
    score = evening.view["score"]
    assert evening.view["days"] and any(score.values())
    evening.walk_away(max(score, key=score.get))
    assert club.endings == {"timeout"}
