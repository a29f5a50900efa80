"""A whole answer about a play: its verdicts are true, and its reasons speak for the right play."""

from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from barpoint.coach import Kind, explain_play
from barpoint.coach.findings import advantages
from barpoint.coach.findings.figures import chances, gammons, replies, the_score
from barpoint.coach.gap import Gap
from barpoint.coach.outlook import Outlook
from barpoint.coach.purpose import purpose
from barpoint.formats import read_id
from tests.coach.brute_force import Played
from tests.coach.games import QUICK, examples, positions
from tests.coach.verdicts import VERDICTS, read_verdict
from tests.coach.wording import plain
from tests.rules.samples import rolls

FIGURES = the_score, gammons, replies, chances


def verdicts_checked(engine, game, ranked, played=None):
    advice = explain_play(engine, game, played, ranked=ranked, limit=QUICK)
    best, rival = (
        Played(engine, game, each) for each in (advice.best, advice.rival or advice.best)
    )
    case = SimpleNamespace(
        best=best,
        rival=rival,
        ranked=ranked,
        loss=best.equity - rival.equity,
        legal=len(game.position.plays(game.dice)),
    )
    assert best.equity == max(each.evaluation.equity for each in ranked)
    assert advice.loss == case.loss
    checked = set()
    for reason in filter(None, (advice.idea, *advice.reasons, advice.fault)):
        if verdict := read_verdict(reason.text):
            template, values = verdict
            assert VERDICTS[template](case, values), reason.text
            checked.add(template)
        else:
            assert any(claim in reason.text for claim in claims(engine, game, advice, reason))
    if advice.rival and best.checkers:
        is_equal = round(case.loss, 3) < 0.02
        assert ([reason.kind for reason in advice.reasons] == [Kind.CLOSE]) == is_equal
    return checked


def claims(engine, game, advice, reason):
    """What may be said for the play that the reason speaks for."""
    best, rival = (Outlook(engine, game, each) for each in (advice.best, advice.rival))
    if reason.drawback:
        found = advantages(rival, best)
    else:
        gap = Gap(engine, best, rival, advice.loss)
        found = [*advantages(best, rival), *(find(gap) for find in FIGURES)]
        found += [deed for deed, _ in purpose(engine, best, advice.ranked)]
    return [plain(finding.claim.render()) for finding in found if finding]


@given(st.data(), rolls)
def test_the_verdicts_on_any_play_are_true(engine, data, roll):
    game = data.draw(positions(engine)).roll(roll)
    verdicts_checked(engine, game, engine.rank_plays(game, QUICK))


@given(st.data(), rolls)
def test_no_play_that_lacks_a_purpose_is_as_good_as_the_best(engine, data, roll):
    game = data.draw(positions(engine)).roll(roll)
    ranked = engine.rank_plays(game, QUICK)
    best = Outlook(engine, game, ranked[0])
    equals = [
        each for each in ranked if ranked[0].evaluation.equity - each.evaluation.equity < 0.02
    ]
    for deed, _ in purpose(engine, best, ranked) if not best.play.result.is_over else ():
        assert all(deed.is_done(Outlook(engine, game, each).board) for each in equals), deed.claim


def test_every_verdict_is_given_and_true(engine):
    checked = set()
    for (position,) in examples("verdicts.txt"):
        game = read_id(position)
        ranked = engine.rank_plays(game, QUICK)
        checked |= verdicts_checked(engine, game, ranked)
        checked |= verdicts_checked(engine, game, ranked, ranked[:2][-1].play)
    assert checked == set(VERDICTS), "verdicts.txt needs a position for each"
