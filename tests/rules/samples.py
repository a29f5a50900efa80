"""Random positions and matches: from a seeded generator, or as Hypothesis strategies."""

from hypothesis import strategies as st

from barpoint import (
    Accept,
    Beaver,
    ByColor,
    Color,
    Double,
    Drop,
    Open,
    Phase,
    Position,
    Raccoon,
    Refuse,
    Resign,
    Roll,
    Take,
    WinKind,
)
from barpoint.formats import GameRecord, MatchInfo, MatchRecord


def random_position(rng):
    """Crowded boards, bar entries and short bear-offs come up far more often than in play."""
    mover, opponent = {}, {}
    for side, other in (mover, opponent), (opponent, mover):
        free = [p for p in range(1, rng.choice([7, 9, 25, 26])) if p == 25 or 25 - p not in other]
        points = rng.sample(free or [25], min(len(free) or 1, rng.randint(1, 9)))
        for point in rng.choices(points, k=rng.choice([1, 2, 3, 8, 15, 15, 15])):
            side[point] = side.get(point, 0) + 1
    return Position.from_points(mover, opponent)


def random_action(rng, game):
    dice = rng.randint(1, 6), rng.randint(1, 6)
    if game.phase in (Phase.ROLL, Phase.MOVE) and rng.random() < 0.005:
        return Resign(rng.choice(list(WinKind)), rng.choice(list(Color)))
    match game.phase:
        case Phase.OPENING:
            return Open(*dice)
        case Phase.ROLL:
            return Double() if game.may_double and rng.random() < 0.04 else Roll(*dice)
        case Phase.MOVE:
            # Running keeps the games short.
            plays = game.position.plays(game.dice)
            return max(rng.choices(plays, k=2), key=lambda play: -play.result.pips[0])
        case Phase.RESIGNED:
            return rng.choice([Accept(), Refuse()])
    redoubles = [Beaver()] * game.may_beaver + [Raccoon()] * game.may_raccoon
    return rng.choice([Take(), Take(), Drop(), *redoubles, *redoubles])


def random_record(rng, match, most_games=3):
    first, games = match, []
    while not match.is_over and len(games) < most_games:
        start = game = match.new_game()
        actions = []
        while game.phase is not Phase.OVER:
            actions.append(random_action(rng, game))
            game = game.apply(actions[-1])
        games.append(GameRecord(start, tuple(actions)))
        match = match.record(game)
    info = MatchInfo("Kış Kupası", "2", "Kadıköy", "2026-01-31")
    return MatchRecord(ByColor("Ayşe", "Zoë B."), first.length, first.rules, tuple(games), info)


rolls = st.sampled_from(Roll.ALL)
positions = st.randoms(use_true_random=False).map(random_position)


def records(match, most_games=3):
    """A whole match is too many choices to shrink, so Hypothesis chooses only its seed."""
    return st.randoms(use_true_random=True).map(lambda rng: random_record(rng, match, most_games))
