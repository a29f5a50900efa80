import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

from barpoint import Game, Play, Position
from barpoint.engine import EngineError, Limit, RolloutSettings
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


def test_a_cube_rollout_agrees_with_a_deep_search(engine):
    rolled = engine.roll_out_cube(RACE, RolloutSettings(games=500, stop_early=False))
    searched = engine.judge_cube(RACE, Limit(3))
    assert rolled.games == 500
    assert rolled.decision.no_double == pytest.approx(searched.no_double, abs=0.03)
    assert rolled.decision.double_take == pytest.approx(searched.double_take, abs=0.03)


def test_the_seed_decides_the_result_and_the_executor_does_not(engine):
    first, second = (RolloutSettings(games=100, seed=seed) for seed in (1, 2))
    with ThreadPoolExecutor(3) as threads:
        assert engine.roll_out_cube(RACE, first, threads) == engine.roll_out_cube(RACE, first)
    assert engine.roll_out_cube(RACE, first) != engine.roll_out_cube(RACE, second)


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
