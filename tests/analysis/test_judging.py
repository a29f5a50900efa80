from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from barpoint import Beaver, Color, Double, Drop, Game, Open, Play, Roll, Rules, Take
from barpoint.analysis import Label, Performance, SkillLevel, analyze, judge, roll_out
from barpoint.analysis.judging import deepen, judge_for_review, may_deepen
from barpoint.analysis.matches import Moment, judge_moment
from barpoint.evaluation import Judge, Limit, RolloutLog, RolloutSettings
from barpoint.formats import read_id, read_match
from tests.analysis.examples import BLUNDERS
from tests.fixtures.evaluator import FakeEvaluator, ScriptedEvaluator

START = "-b----E-C---eE---c-e----B-"
LAST_ROLL = "------A-----------------a-:1:1:1:00:0:0:0:0:10"
TWO_PLIES = Limit(2)
LARGE = Limit(2, judge=Judge.LARGE)
THREE_ONE = Game(dice=Roll(3, 1))
POINT, SPLIT = (Play.parse(text, THREE_ONE.position, Roll(3, 1)) for text in ("8/5 6/5", "24/20"))


def judge_play(engine, xgid, text, **options):
    game = read_id(xgid)
    return judge(engine, game, Play.parse(text, game.position, game.dice), TWO_PLIES, **options)


@pytest.mark.parametrize(
    ("loss", "label"),
    [(0.0194, "good"), (0.0196, "error"), (0.0794, "error"), (0.0796, "blunder")],
)
def test_a_label_agrees_with_the_loss_shown(loss, label):
    assert Label.of(loss) == label


def test_ratings_pool_and_need_enough_decisions():
    pooled = Performance(0.1, 10) + Performance(0.1, 90)
    assert (pooled.pr, pooled.level) == (pytest.approx(1), SkillLevel.WORLD_CHAMPION)
    assert (Performance(0.1, 2).pr, Performance(0.1, 5).pr) == (None, 10)
    assert Performance(0.1, 5).level is None
    assert [SkillLevel.of(pr) for pr in (2.4, 2.5, 5, 7.5, 12.5, 17.5, 22.5, 30)] == list(
        SkillLevel
    )


def searches(evaluator):
    return [(limit.plies, limit.judge) for _, limit in evaluator.asked]


@pytest.mark.parametrize(
    ("lead", "depths"),
    [(0.13, [0]), (0.06, [0, 2]), (0.04, [0, 2, 3]), (0.02, [0, 2, 3, 4]), (-0.01, [0, 4])],
)
def test_a_play_is_searched_as_deeply_as_it_deserves(lead, depths):
    evaluator = ScriptedEvaluator({"8/5 6/5": lead, "24/20": 0})
    decision = judge(evaluator, THREE_ONE, POINT, Limit(4))
    assert [plies for plies, _ in searches(evaluator)] == depths
    assert (decision.made.plies, decision.counted) == (depths[-1], True)
    assert judge(evaluator, THREE_ONE, POINT, Limit(4), thorough=True).made.plies == 4


@pytest.mark.parametrize(
    ("usual", "large", "label", "last_word"),
    [
        (0.019, 0.5, "good", Judge.DEFAULT),
        (0.02, 0.1, "blunder", Judge.LARGE),
        (0.1, 0.05, "error", Judge.LARGE),
        (0.1, -0.05, "good", Judge.LARGE),
    ],
)
@pytest.mark.parametrize("is_play", [True, False])
def test_the_large_judge_has_the_last_word_on_a_mistake(is_play, usual, large, label, last_word):
    def told(loss):
        return {"8/5 6/5": loss, "24/20": 0, "double_take": 1 + loss}

    evaluator = ScriptedEvaluator(told(usual), told(large))
    game, event = (THREE_ONE, SPLIT) if is_play else (Game().double(), Take())
    decision = judge_moment(evaluator, Moment((0, 0), game, event), TWO_PLIES).decision
    assert (decision.label, decision.judge) == (label, last_word)
    assert searches(evaluator)[-1] == (2, last_word)


def test_a_missed_double_is_confirmed_too():
    evaluator = ScriptedEvaluator({"double_take": 0.9}, {"double_take": -0.5})
    decision = judge_moment(evaluator, Moment((0, 0), Game(), Roll(3, 1)), TWO_PLIES).decision
    assert (decision.loss, decision.judge, decision.counted) == (0, Judge.LARGE, False)


def test_the_large_judge_does_not_confirm_itself():
    evaluator = FakeEvaluator()
    assert judge_for_review(evaluator, THREE_ONE, SPLIT, LARGE).label is Label.BLUNDER
    assert searches(evaluator) == [(0, Judge.LARGE), (2, Judge.LARGE)]


def test_each_closer_look_is_one_search_by_the_large_judge():
    evaluator = FakeEvaluator()
    decision = judge(evaluator, THREE_ONE, POINT, TWO_PLIES)
    for _ in range(2):
        assert may_deepen(decision)
        decision = deepen(evaluator, decision)
    assert searches(evaluator) == [(0, Judge.DEFAULT), (3, Judge.LARGE), (4, Judge.LARGE)]
    assert (decision.judge, may_deepen(decision)) == (Judge.LARGE, False)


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


@pytest.mark.parametrize(
    ("color", "lead", "counted"),
    [
        ("white", 0.199, True),
        ("white", 0.201, False),
        ("black", 0.1, False),
        ("black", -0.01, True),
    ],
)
def test_a_right_no_double_counts_only_for_a_favourite_near_a_double(color, lead, counted):
    game = Game(THREE_ONE.position if color == "white" else POINT.result, Color(color))
    evaluator = ScriptedEvaluator({"double_take": FakeEvaluator().evaluate(game).equity - lead})
    assert judge(evaluator, game, None, TWO_PLIES).counted == counted


def test_an_answer_to_a_double_has_the_takers_chances():
    doubler = FakeEvaluator().evaluate(Game()).chances
    taker = judge(FakeEvaluator(), Game().double(), Take(), TWO_PLIES).made.chances
    assert (taker[0], taker[1]) == (doubler.lose, doubler.lose_gammon)


@pytest.mark.parametrize("length", [None, 5])
def test_the_standing_is_whites(length):
    def standing(color):
        game = replace(THREE_ONE, turn=color, length=length)
        return judge_moment(FakeEvaluator(), Moment((0, 0), game, POINT), TWO_PLIES).standing

    level = 0.5 if length else 0
    assert standing(Color.WHITE) - level == pytest.approx(level - standing(Color.BLACK))
    assert standing(Color.WHITE) > level


def test_each_players_errors_and_luck_are_their_own():
    best = {"8/4 6/4": 0, "24/13": 0, "8/5 6/5": 0, "6/5 6/3": -0.05, "13/7 8/7": 0}
    analysis = analyze(ScriptedEvaluator(best), read_match(BLUNDERS), TWO_PLIES)
    white, black = map(analysis.summary, Color)
    assert (white.errors, black.errors) == (1, 0)
    assert (white.plays.equity_lost, black.plays.equity_lost) == pytest.approx((0.05, 0))
    lucks = [moment.luck for moment in analysis.moments if moment.luck is not None]
    assert (white.luck, black.luck) == pytest.approx((sum(lucks[::2]), sum(lucks[1::2])))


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


@pytest.mark.parametrize(
    ("taken", "raccoons", "equities"),
    [
        (0.3, False, {"take": -0.3, "beaver": -0.6, "pass": -1}),
        (0.3, True, {"take": -0.3, "pass": -1, "beaver": -1.2}),
        (1.2, True, {"pass": -1, "take": -1.2, "beaver": -4}),
        (-0.3, True, {"beaver": 0.6, "take": 0.3, "pass": -1}),
        (-1.5, False, {"beaver": 2, "take": 1.5, "pass": -1}),
        (-2.5, False, {"take": 2.5, "beaver": 2, "pass": -1}),
    ],
)
def test_a_beaver_is_worth_what_the_doublers_best_reply_leaves(taken, raccoons, equities):
    evaluator = ScriptedEvaluator({"double_take": taken})
    game = Game(rules=Rules(beavers=True, raccoons=raccoons))
    options = judge(evaluator, game.double(), Take(), TWO_PLIES).options
    assert [each.name for each in options] == list(equities)
    assert [each.equity for each in options] == pytest.approx(list(equities.values()))
    assert judge(evaluator, game, Double(), TWO_PLIES).made.equity == -options[0].equity


def test_a_choice_that_is_not_open_is_not_judged():
    for game, action in (Game().double(), Beaver()), (Game(), Take()), (Game().double(), None):
        assert judge(FakeEvaluator(), game, action, TWO_PLIES) is None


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


def test_threads_change_nothing():
    record = read_match(BLUNDERS)
    with ThreadPoolExecutor(3) as pool:
        assert analyze(FakeEvaluator(), record, TWO_PLIES, pool) == analyze(
            FakeEvaluator(), record, TWO_PLIES
        )


def test_a_rollout_keeps_the_choice_made_and_gives_errors():
    leaders = {"8/5 6/5": 0.4, "13/9": 0.3, "24/23 13/10": 0.2, "24/23 24/21": 0.1, "24/20": 0}
    evaluator = ScriptedEvaluator(leaders)
    searched = judge(evaluator, THREE_ONE, SPLIT, TWO_PLIES)
    evaluator.equities["13/9"] = 0.5
    rolled_out = roll_out(evaluator, searched, RolloutSettings(games=100))
    assert [each.name for each in rolled_out.options] == ["13/9", "8/5 6/5", "24/23 13/10", "24/20"]
    assert (rolled_out.made.action, rolled_out.loss) == (SPLIT, pytest.approx(0.5))
    assert {each.standard_error for each in rolled_out.options} == {0.025}
    assert (rolled_out.rollout_games, may_deepen(rolled_out)) == (100, False)


@pytest.mark.parametrize(
    ("action", "errors"),
    [(None, {"no_double": 0.025, "double": 0.05}), (Drop(), {"take": 0.05, "pass": 0})],
)
def test_each_choice_of_a_cube_rolled_out_has_its_own_error(action, errors):
    searched = judge(FakeEvaluator(), Game().double() if action else Game(), action, TWO_PLIES)
    rolled_out = roll_out(FakeEvaluator(), searched, RolloutSettings(games=100))
    assert {each.name: each.standard_error for each in rolled_out.options} == errors
    assert (rolled_out.made.action, rolled_out.rollout_games) == (action, 100)


def test_a_rollout_can_be_carried_on_from_its_log(engine):
    wrong, log = judge(engine, THREE_ONE, SPLIT, Limit(0)), RolloutLog()
    short, long = (RolloutSettings(games, truncate=3) for games in (2, 4))
    roll_out(engine, wrong, short, log=log)
    assert log.games == 2
    whole = roll_out(engine, wrong, long)
    assert roll_out(engine, wrong, long, log=log) == whole
    assert all(option.standard_error > 0 for option in whole.options)
