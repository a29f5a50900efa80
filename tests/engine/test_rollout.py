import os
import signal
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from distributed import Client, LocalCluster

from barpoint import Game, Play, Position, Roll
from barpoint.engine import EngineError, Limit, RolloutLog, RolloutSettings
from tests.engine.games import MIDDLE_GAME, OPENING, game_of

RACE = Game(Position.from_points({8: 2, 6: 5, 5: 4, 4: 2, 3: 2}, {9: 2, 7: 2, 6: 5, 5: 3, 4: 3}))


def plays(game, *notations):
    return [Play.parse(notation, game.position, game.dice) for notation in notations]


def test_a_clearly_worse_play_stops_early(engine):
    game, seen = game_of(OPENING, "0:0:1:31:0:0:0:0"), []
    bad, good = plays(game, "6/2", "8/5 6/5")
    results = engine.roll_out_plays(game, [bad, good], on_progress=lambda *p: seen.append(p))
    assert [result.play for result in results] == [good, bad]
    assert results[0].games < 1296
    assert seen == sorted(seen, key=lambda p: p[0]) and seen[-1] == (2 * results[0].games,) * 2
    # Without the luck taken out, so few games would leave an error near 0.15.
    assert 0 < results[0].standard_error < 0.06
    searched = engine.rank_plays(game)[0].evaluation
    assert results[0].evaluation.equity == pytest.approx(searched.equity, abs=0.06)
    assert results[0].evaluation.chances.win == pytest.approx(searched.chances.win, abs=0.015)


def test_a_cube_rollout_agrees_with_the_large_judge(engine):
    rolled = engine.roll_out_cube(RACE, RolloutSettings(games=500, stop_early=False))
    searched = engine.judge_cube(RACE, Limit(2, judge="large"))
    assert rolled.games == 500
    assert rolled.decision.no_double == pytest.approx(searched.no_double, abs=0.02)
    assert rolled.decision.double_take == pytest.approx(searched.double_take, abs=0.02)


def test_the_seed_decides_the_result_and_the_executor_does_not(engine):
    first, second = (RolloutSettings(games=100, seed=seed) for seed in (1, 2))
    with ThreadPoolExecutor(3) as threads:
        assert engine.roll_out_cube(RACE, first, threads) == engine.roll_out_cube(RACE, first)
    assert engine.roll_out_cube(RACE, first) != engine.roll_out_cube(RACE, second)


class Counting(ThreadPoolExecutor):
    games = 0

    def submit(self, work, *arguments):
        self.games += len(arguments[-1])
        return super().submit(work, *arguments)


def test_an_extended_rollout_plays_only_the_new_games_and_equals_a_long_one(engine):
    game, log = replace(RACE, dice=Roll(2, 1)), RolloutLog()
    candidates = [entry.play for entry in engine.rank_plays(game)[:2]]
    with Counting() as executor:
        for games in 25, 100, 60:
            settings = RolloutSettings(games, stop_early=False)
            extended = engine.roll_out_plays(game, candidates, settings, executor, log=log)
            assert extended == engine.roll_out_plays(game, candidates, settings)
            log = RolloutLog.from_json(log.to_json())
    assert executor.games == 2 * 100


@pytest.mark.parametrize(
    ("game", "changes", "cause"),
    [
        (RACE, {"seed": 1}, "its seed was 0, not 1"),
        (RACE, {"plies": 1}, "depth of plays"),
        (RACE, {"cube_plies": 0}, "depth of cubes"),
        (RACE, {"truncate": 3}, "truncation"),
        (RACE, {"judge": "large"}, "judge was default"),
        (replace(RACE, length=5), {}, "score, cube and rules"),
        (Game(), {}, "position"),
    ],
)
def test_a_rollout_is_extended_only_on_its_own_terms(engine, game, changes, cause):
    log = RolloutLog()
    engine.roll_out_cube(RACE, RolloutSettings(2), log=log)
    with pytest.raises(EngineError, match=cause):
        engine.roll_out_cube(game, RolloutSettings(4, **changes), log=log)


def test_a_target_error_ends_a_rollout_when_it_is_reached(engine):
    short = engine.roll_out_cube(RACE, RolloutSettings(216, stop_early=False))
    target = 0.7 * max(short.no_double_error, short.double_take_error)
    long = engine.roll_out_cube(RACE, RolloutSettings(5000, stop_early=False, target_error=target))
    assert max(long.no_double_error, long.double_take_error) <= target and 216 < long.games < 1500


@pytest.mark.parametrize("judge", ["default", "large"])
def test_a_rollout_cut_after_one_roll_is_a_search_one_ply_deeper(engine, judge):
    game = game_of(MIDDLE_GAME, "1:-1:1:00:0:0:0:0")
    rolled = engine.roll_out_cube(
        game, RolloutSettings(144, stop_early=False, truncate=1, judge=judge)
    )
    searched = engine.judge_cube(game, Limit(2, judge=judge))
    assert 0 < rolled.no_double_error < 0.002
    assert rolled.decision.no_double == pytest.approx(
        searched.no_double, abs=4 * rolled.no_double_error
    )


def test_each_setting_of_skill_changes_how_games_are_played(engine):
    game, usual = game_of(MIDDLE_GAME), RolloutSettings(16, stop_early=False, truncate=12)
    changes = [{}, {"plies": 1}, {"cube_plies": 0}, {"cube_plies": 2}, {"judge": "large"}]
    results = [engine.roll_out_cube(game, replace(usual, **each)).decision for each in changes]
    equities = {decision.no_double for decision in results}
    assert len(equities) == len(changes) and max(equities) - min(equities) < 0.1


def test_a_dask_rollout_survives_a_killed_worker(engine):
    game, settings = game_of(MIDDLE_GAME), RolloutSettings(games=144, stop_early=False)
    local = engine.roll_out_cube(game, settings)
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        victims = list(client.run(os.getpid).values())[:1]

        def kill_a_worker(played, expected):
            if victims:
                assert played < expected
                os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

        executor = client.get_executor(pure=False)
        assert engine.roll_out_cube(game, settings, executor, kill_a_worker) == local
    assert not victims


def test_bad_rollouts_name_their_fault(engine):
    game = game_of(OPENING, "0:0:1:31:0:0:0:0")
    with pytest.raises(EngineError, match="not a play of 42"):
        engine.roll_out_plays(game_of(OPENING, "0:0:1:42:0:0:0:0"), plays(game, "8/5 6/5"))
    with pytest.raises(EngineError, match="no play"):
        engine.roll_out_plays(game, [])
    with pytest.raises(EngineError, match="2 to 1,000,000 games"):
        RolloutSettings(games=1)
    for wrong in {"plies": 4}, {"cube_plies": -1}, {"truncate": 0}, {"target_error": 0}:
        with pytest.raises(EngineError, match=f"not {next(iter(wrong.values()))}"):
            RolloutSettings(**wrong)
    for damaged in "", "[]", '{"version": 1}', b"\xff":
        with pytest.raises(EngineError, match="not a saved rollout"):
            RolloutLog.from_json(damaged)
