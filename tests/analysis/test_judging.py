import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from barpoint import Beaver, Color, Double, Drop, Game, Match, Open, Play, Roll, Rules, Take
from barpoint.analysis import Label, Performance, SkillLevel, analyze, judge, roll_out
from barpoint.analysis.matches import Moment, judge_moment, moments_of
from barpoint.analysis.saving import restore_verdict, save_verdict
from barpoint.engine import Limit, RolloutSettings
from barpoint.formats import read_id, read_match, write_match
from tests.analysis.examples import BLUNDERS
from tests.fixtures.shared import SHARED, needs_shared
from tests.rules.samples import random_record

START = "-b----E-C---eE---c-e----B-"
LAST_ROLL = "------A-----------------a-:1:1:1:00:0:0:0:0:10"
TWO_PLIES = Limit(2)


def judge_play(engine, xgid, text, **options):
    game = read_id(xgid)
    return judge(engine, game, Play.parse(text, game.position, game.dice), TWO_PLIES, **options)


@pytest.mark.parametrize(
    ("loss", "label"),
    [(0, "good"), (0.019, "good"), (0.02, "error"), (0.079, "error"), (0.08, "blunder")],
)
def test_labels(loss, label):
    assert Label.of(loss) == label


def test_ratings_pool_and_need_enough_decisions():
    pooled = Performance(0.1, 10) + Performance(0.1, 90)
    assert (pooled.pr, pooled.level) == (pytest.approx(1), SkillLevel.WORLD_CHAMPION)
    assert (Performance(0.1, 2).pr, Performance(0.1, 5).pr) == (None, 10)
    assert Performance(0.1, 5).level is None
    assert [SkillLevel.of(pr) for pr in (2.4, 2.5, 5, 7.5, 12.5, 17.5, 22.5, 30)] == list(
        SkillLevel
    )


def test_an_obvious_play_is_searched_less_than_a_costly_one(engine):
    xgid = "-B---A-----------------bb-:0:0:1:31:0:0:0:0:10"
    right, wrong = judge_play(engine, xgid, "5/2 1/off"), judge_play(engine, xgid, "5/1")
    assert (right.loss, right.counted, right.best.plies) == (0, True, 0)
    assert (wrong.label, wrong.best.name, wrong.made.plies) == (Label.BLUNDER, "5/2 1/off", 2)
    assert judge_play(engine, xgid, "5/2 1/off", thorough=True).best.plies == 2


@pytest.mark.parametrize(
    ("xgid", "play"),
    [
        ("-N--b--------A-----edd----:0:0:1:63:0:0:0:0:10", "13/7"),
        ("--A--A-------------j------:0:0:1:52:0:0:0:0:10", "5/3 3/off"),
    ],
)
def test_forced_and_meaningless_plays_do_not_count(engine, xgid, play):
    assert not judge_play(engine, xgid, play).counted


def test_doubling_at_the_start_is_a_blunder_and_not_doubling_does_not_count(engine):
    game = read_id(f"{START}:0:0:1:00:0:0:0:7:10")
    double, held = judge(engine, game, Double(), TWO_PLIES), judge(engine, game, None, TWO_PLIES)
    assert (double.loss, double.counted) == (pytest.approx(0.28, abs=0.08), True)
    assert (held.loss, held.counted) == (0, False)


def test_at_the_take_point_neither_answer_is_an_error(engine):
    game = read_id(LAST_ROLL)
    missed = judge(engine, game, None, TWO_PLIES)
    assert (missed.loss, missed.counted) == (pytest.approx(0.5, abs=1e-3), True)
    for answer in Take(), Drop():
        decision = judge(engine, game.double(), answer, TWO_PLIES)
        assert (decision.color, decision.counted) == (Color.BLACK, True)
        assert decision.loss == pytest.approx(0, abs=1e-3)


def test_a_close_right_no_double_counts(engine):
    # Two checkers on the ace point are certain to come off, so doubling or not is all one.
    game = read_id("-B----------------------a-:1:1:1:00:0:0:0:0:10")
    decision = judge(engine, game, None, TWO_PLIES)
    assert (decision.loss, decision.counted) == (pytest.approx(0, abs=1e-4), True)


@pytest.mark.parametrize("state", ["0:0:1:00:2:4:1:5", "1:-1:1:00:0:0:0:0", "0:0:1:00:4:2:0:5"])
def test_without_a_live_cube_there_is_no_decision(engine, state):
    assert judge(engine, read_id(f"{START}:{state}:10"), None, TWO_PLIES) is None


def test_a_missed_beaver(engine):
    # White needs 6-6 to win, and so would pass a beaver.
    game = replace(
        read_id("------D-----------------a-:0:0:1:D:0:0:0:0:10"), rules=Rules(beavers=True)
    )
    decision = judge(engine, game, Take(), TWO_PLIES)
    assert (decision.best.action, decision.loss) == (Beaver(), pytest.approx(4 / 36, abs=0.01))


def test_luck_is_exact_on_a_last_roll_and_averages_to_nothing(engine):
    game = read_id(LAST_ROLL)
    luck = {r: judge_moment(engine, Moment((0, 0), game, r), Limit(0)).luck for r in Roll.ALL}
    assert (luck[Roll(6, 5)], luck[Roll(2, 1)]) == pytest.approx((0.5, -1.5), abs=1e-3)
    assert sum(roll.ways * value for roll, value in luck.items()) == pytest.approx(0, abs=1e-6)


def test_winning_the_opening_throw_is_luck_for_the_winner(engine):
    opening = judge_moment(engine, Moment((0, 0), Game(opened=False), Open(1, 3)), Limit(0))
    assert opening.color is Color.BLACK
    best = engine.rank_plays(Game(dice=Roll(3, 1)), Limit(0))[0]
    assert opening.luck == pytest.approx(best.evaluation.equity, abs=0.005)


def test_a_match_adds_up(engine):
    analysis = analyze(engine, read_match(BLUNDERS), TWO_PLIES)
    blunders = [d for _, d in analysis.mistakes() if d.label is Label.BLUNDER]
    assert [(d.color, d.made.name) for d in blunders] == [
        (Color.WHITE, "6/5 6/3"),
        (Color.WHITE, "double"),
        (Color.BLACK, "pass"),
    ]
    white = analysis.summary(Color.WHITE)
    assert (white.plays.decisions, white.blunders) == (2, 2)
    lost = sum(decision.loss for decision in analysis.decisions(Color.WHITE))
    assert white.total.pr == pytest.approx(500 * lost / white.total.decisions)


def test_format_and_threads_change_nothing_and_verdicts_survive_saving(engine):
    record = random_record(random.Random(1), Match(5), most_games=1)
    analysis = analyze(engine, record, Limit(1))
    with ThreadPoolExecutor(3) as pool:
        again = analyze(engine, read_match(write_match(record, "sgf").encode()), Limit(1), pool)
    assert [again.summary(color) for color in Color] == [analysis.summary(color) for color in Color]
    for bare, judged in zip(moments_of(record), analysis.moments, strict=True):
        restored = restore_verdict(bare, save_verdict(judged))
        assert (restored.luck, restored.standing) == pytest.approx(
            (judged.luck, judged.standing), abs=1e-4
        )
        if judged.decision:
            assert restored.decision.made.action == judged.decision.made.action
            assert restored.decision.loss == pytest.approx(judged.decision.loss, abs=1e-4)


def test_a_rollout_keeps_the_choice_made_and_gives_errors(engine):
    wrong = judge_play(engine, "-B---A-----------------bb-:0:0:1:31:0:0:0:0:10", "5/1")
    rolled_out = roll_out(engine, wrong, RolloutSettings(games=72))
    assert (rolled_out.best.name, rolled_out.made.name) == ("5/2 1/off", "5/1")
    assert (rolled_out.rollout_games, rolled_out.label) == (72, Label.BLUNDER)
    assert rolled_out.best.standard_error is not None


@needs_shared
def test_losses_agree_with_gnu_backgammon_at_four_plies(engine):
    expected = json.loads((SHARED / "matches/expected.json").read_bytes())
    ours = theirs = 0
    for name, facts in expected.items():
        if losses := facts.get("equity_lost_at_gnubg_4ply"):
            analysis = analyze(engine, read_match(SHARED / "matches" / name), TWO_PLIES)
            ours += sum(analysis.summary(color).total.equity_lost for color in Color)
            theirs += sum(losses)
    assert ours == pytest.approx(theirs, rel=0.12)
