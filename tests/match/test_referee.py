"""Whoever asks for whatever and whenever, a match stays true to its log and to the rules."""

from typing import get_args

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from barpoint import Color, Preset, Rules, dice
from barpoint.match import checkpoint, log, referee, seating
from barpoint.match.errors import RefereeError
from barpoint.match.records import record_of
from barpoint.match.seating import Terms
from barpoint.match.state import MatchState
from barpoint.rules import IllegalActionError

SESSION = Rules(crawford=False, jacoby=True, beavers=True, raccoons=True, automatic_doubles=2)
CLOCK = log.TimeControl(reserve=30, delay=2)
LAST_ROLLS = "XGID=--AA-A-----------------bb-:0:0:1:00:1:0:0:3:10"
TERMS = {
    "clocked match": Terms(mode="online", length=7, rules=Rules(), clock=CLOCK),
    "session": Terms(mode="online", length=None, rules=SESSION, color=Color.BLACK),
    "nackgammon": Terms(mode="device", length=5, rules=Preset.NACKGAMMON.rules),
    "position": Terms(mode="device", length=1, rules=Rules(), position=LAST_ROLLS),
}
PLAYERS = ["ann", "bora", "cem"]
ACTIONS = [*get_args(referee.PlainActionType), "play", "resign"]
LAST_RESORTS = {"concede", "end_session"}


class Table(RuleBasedStateMachine):
    def __init__(self, terms):
        super().__init__()
        self.terms = terms

    @initialize(seed=st.integers(0, 99))
    def sit_down(self, seed):
        setup = seating.setup_for(self.terms, "ann").model_copy(update={"seed": f"{seed:064x}"})
        self.start = self.state = MatchState.new("test", setup)
        self.now, self.rows, self.checkpoint = 0, [], ""
        players = PLAYERS[: 1 + self.state.is_online]
        self.append(seating.joining(self.state, log.Seat(name="Bora", player=players[-1])))
        for player in players:
            self.append(seating.pledging(self.state, player, dice.digest(player.encode().hex())))
        for player in players:
            assert "roll" not in referee.allowed(self.state, list(Color))
            self.append(seating.contributing(self.state, player, player.encode().hex()))

    def append(self, entry):
        while entry:
            before, self.state = self.state, self.state.apply(entry, self.now)
            self.rows.append((entry.model_dump_json(), self.now))
            assert self.state.head == len(self.rows)
            if before.result:
                assert (self.state.result, self.state.game) == (before.result, before.game)
            if isinstance(entry, log.NextGame):
                self.checkpoint = checkpoint.save(self.state)
            entry = None
            if self.state.tied and not self.state.result:
                assert "roll" not in referee.allowed(self.state, list(Color))  # the server's to do
                entry = self.state.next_throw()

    def request(self, action, choice):
        game = self.state.game
        if action == "play":
            plays = game.position.plays(game.dice) if game.dice else []
            steps = plays[choice % len(plays)].steps if plays else ()
            return log.Played(steps=[(step.source, step.die) for step in steps])
        if action == "resign":
            return log.Resigned(kind=get_args(log.KindName)[choice % 3])
        return action

    def offers(self):
        return [
            (colors, action)
            for colors in map(self.state.colors_of, PLAYERS)
            for action in referee.allowed(self.state, colors)
            if action != "auto_play"
        ]

    def act(self, colors, action, choice):
        before, request = self.state, self.request(action, choice)
        referee.check(before, colors, before.seq, request)
        self.append(referee.entry_for(before, colors, request))
        if action in LAST_RESORTS and before.match.length:
            assert self.state.result.winner.opponent is self.state.result.by in colors
        elif action in LAST_RESORTS:
            winner, score = self.state.result.winner, self.state.score
            assert score[winner] > score[winner.opponent] if winner else score.white == score.black
        elif not before.result:
            assert before.game.actor in (None, *colors)
        if not before.result:
            with pytest.raises(RefereeError, match="moved on"):
                referee.check(self.state, colors, before.seq, request)

    @rule(choices=st.lists(st.integers(0, 999), min_size=4, max_size=12))
    def play_on(self, choices):
        for choice in choices:
            offers = [offer for offer in self.offers() if offer[1] not in LAST_RESORTS]
            assert offers or self.state.result, "a match under way must have a way on"
            if offers:
                self.act(*offers[choice % len(offers)], choice // 7)
                self.think(5 * choice)

    @precondition(lambda self: len(self.state.results) > 1 and not self.state.result)
    @rule(choice=st.integers(0, 1))
    def give_up(self, choice):
        self.act(*[offer for offer in self.offers() if offer[1] in LAST_RESORTS][-choice], 0)

    @rule(player=st.sampled_from(PLAYERS))
    def ask_for_all_that_is_not_offered(self, player):
        colors = self.state.colors_of(player)
        for action in sorted(set(ACTIONS) - set(referee.allowed(self.state, colors))):
            with pytest.raises((RefereeError, IllegalActionError)):
                referee.check(self.state, colors, self.state.seq, self.request(action, 0))

    @precondition(lambda self: self.state.clock and self.state.clock.running)
    @rule(margin=st.sampled_from([100_000, 20_000, 1, 0]))
    def dawdle(self, margin):
        clock = self.state.clock.at(self.now)
        self.think(max(0, clock.delay + clock.reserve[clock.running] - margin))

    def think(self, milliseconds):
        if not self.state.clock:
            return
        self.now += milliseconds
        clock = self.state.clock.at(self.now)
        late = clock.running if clock.running and not clock.reserve[clock.running] else None
        was_over = self.state.result
        self.append(referee.timeout(self.state, self.now))
        assert was_over or (self.state.result and self.state.result.winner.opponent) is late

    @precondition(lambda self: self.state.is_online and not self.state.result)
    @rule(color=st.sampled_from(Color), at_once=st.booleans())
    def move_a_seat(self, color, at_once):
        holder = self.state.seats[color].player
        (newcomer,) = [player for player in PLAYERS if not self.state.colors_of(player)]
        self.append(seating.ticketing(self.state, holder, color.value, 0))
        if at_once:
            self.append(seating.moving(self.state, log.Seat(player=newcomer), color.value, 0))
            assert (self.state.colors_of(holder), self.state.colors_of(newcomer)) == ([], [color])

    @precondition(lambda self: not self.state.is_online and not self.state.helped)
    @rule()
    def get_help(self):
        self.append(log.Helped(color=Color.BLACK))

    @invariant()
    def the_score_is_the_games_and_decides_the_match(self):
        state = self.state
        for color in Color:
            won = sum(result.points for result in state.results if result.winner is color)
            assert state.score[color] == self.start.score[color] + won
        was_played_out = state.result and state.result.ending == "played"
        assert state.match.winner is (state.result.winner if was_played_out else None)

    @invariant()
    def the_clock_runs_for_whoever_must_act(self):
        assert not self.state.clock or self.state.clock.running is self.state.actor

    @invariant()
    def the_seed_is_secret_until_the_end(self):
        assert (self.state.proof.seed is None) == (self.state.result is None)

    def teardown(self):
        """The log gives the same match, whole or from its checkpoint, and the same record."""
        if not hasattr(self, "state"):
            return
        if not self.state.result:
            self.give_up(len(self.rows) % 2)
        for state in self.start, checkpoint.restore(self.start, self.checkpoint):
            for text, uptime in self.rows[state.head :]:
                state = state.apply(log.read_entry(text), uptime)
            assert state == self.state
        record = record_of(self.state, [log.read_entry(text) for text, _ in self.rows], "")
        results = [(game.winner, game.points) for game in record.games if game.winner]
        assert results == [(result.winner, result.points) for result in self.state.results]
        assert len(list(record.throws())) == self.state.throws
        if self.state.events and not record.games[-1].stated:
            assert record.games[-1].final == self.state.game
        assert record.dice_proof.check(record.throws()) == self.state.throws
        assert record.winner is self.state.result.winner


@pytest.mark.parametrize("name", TERMS)
def test_whatever_happens_at_the_table(name):
    brief = settings(max_examples=settings().max_examples // 2, stateful_step_count=20)
    run_state_machine_as_test(lambda: Table(TERMS[name]), settings=brief)


def test_a_log_that_has_reached_its_limit_can_only_be_ended():
    state = MatchState.new("test", seating.setup_for(TERMS["nackgammon"], "ann"))
    state = state.apply(seating.contributing(state, "ann", "00"), 0)
    full = state._replace(head=referee.MAX_ENTRIES)
    assert referee.allowed(full, list(Color)) == ["concede"]
    with pytest.raises(RefereeError, match="limited to 50,000 actions"):
        referee.check(full, list(Color), full.seq, "roll")
