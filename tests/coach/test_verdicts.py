"""A whole answer about a play: its verdicts are true, and its reasons speak for the right play."""

from dataclasses import replace
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from barpoint import Game, Position, Roll
from barpoint.coach import Kind, explain_play
from barpoint.coach.findings import advantages
from barpoint.coach.outlook import Outlook
from tests.coach.brute_force import Played
from tests.coach.games import QUICK, positions
from tests.coach.verdicts import VERDICTS, read_verdict
from tests.coach.wording import plain
from tests.fixtures.evaluator import ScriptedEvaluator
from tests.rules.samples import rolls


def verdicts_checked(engine, game, ranked):
    advice = explain_play(engine, game, ranked=ranked, limit=QUICK)
    best, rival = Played(advice.best), Played(advice.rival or advice.best)
    case = SimpleNamespace(
        best=best,
        rival=rival,
        plays=map(Played, ranked),
        loss=best.equity - rival.equity,
        legal=len(game.position.plays(game.dice)),
    )
    assert best.equity == max(each.evaluation.equity for each in ranked)
    assert advice.loss == case.loss
    checked = set()
    for reason in filter(None, (advice.idea, *advice.reasons)):
        if verdict := read_verdict(reason.text):
            template, values = verdict
            assert VERDICTS[template](case, values), reason.text
            if "{rival}" in template:
                assert values.rival in (str(advice.rival.play), "the other play")
            checked.add(template)
        else:
            outlooks = [Outlook(engine, game, each) for each in (advice.best, advice.rival)]
            findings = advantages(*outlooks[:: -1 if reason.drawback else 1])
            claims = [plain(finding.claim.render()) for finding in findings]
            first_clause = reason.text.split(";")[0].lower()
            assert any(claim.split(";")[0].lower() in first_clause for claim in claims), reason.text
    if advice.rival and best.checkers:
        assert (Kind.CLOSE in [reason.kind for reason in advice.reasons]) == (case.loss < 0.02)
    return checked


@given(st.data(), rolls)
def test_the_verdicts_on_any_play_are_true(engine, data, roll):
    game = data.draw(positions(engine)).roll(roll)
    verdicts_checked(engine, game, engine.rank_plays(game, QUICK))


START = {24: 2, 13: 5, 8: 3, 6: 5}
CLOSED = dict.fromkeys(range(1, 7), 2)
RACE = {18: 1, 17: 1, 6: 13}, {6: 15}, (2, 1)
# A board and dice; then the equities of the leading plays, each with its chance of winning.
CASES = [
    ((START, START, (3, 3)), {"13/10(2) 8/5(2)": (0.3, 0.6), "24/21(2) 8/5(2)": (0.29, 0.6)}),
    (
        (START, {24: 1, 14: 1, 13: 5, 8: 3, 6: 5}, (2, 1)),
        {"24/23 13/11*": (0.3, 0.6), "13/11* 6/5": (0.25, 0.6)},
    ),
    (RACE, {"18/15": (-0.9, 0.005), "17/14": (-0.919, 0.005)}),
    (RACE, {"18/15": (0.1, 0.5), "17/14": (0.079, 0.5)}),
    (RACE, {"18/15": (0.1, 0.55), "17/14": (0, 0.5)}),
    (({5: 1, 2: 1}, {1: 1}, (5, 2)), {"5/off 2/off": (1, 1)}),
    (({6: 15}, CLOSED, (6, 6)), {}),
    (({25: 1, 6: 14}, CLOSED, (4, 2)), {}),
]


def test_every_verdict_is_given_and_true():
    checked = set()
    for (mine, theirs, dice), leaders in CASES:
        game = Game(Position.from_points(mine, theirs), dice=Roll(*dice))
        engine = ScriptedEvaluator({play: equity for play, (equity, _) in leaders.items()})
        ranked = engine.rank_plays(game)
        for place, (_, win) in enumerate(leaders.values()):
            after = ranked[place].evaluation
            after = replace(after, chances=replace(after.chances, win=win))
            ranked[place] = replace(ranked[place], evaluation=after)
        checked |= verdicts_checked(engine, game, ranked)
    assert checked == set(VERDICTS)
