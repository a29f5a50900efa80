"""Between an analysis and the rows of a review: for the services and for their jobs."""

import functools
import hashlib
import itertools
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict

import sqlalchemy as sa

from barpoint.analysis import Analysis, Decision, Moment, Performance, Summary
from barpoint.analysis.matches import moments_of
from barpoint.analysis.saving import restore_verdict
from barpoint.coach import game_plans
from barpoint.evaluation import CubeChoice
from barpoint.formats import IllegalPlay, MatchRecord, read_match, xgid
from barpoint.rules import ByColor, Color, Crawford, Play
from barpoint.services.errors import Refusal
from barpoint.storage import reviews, trails
from barpoint.storage.decisions import CubeOwner, DecisionRow, Topic, dice_code
from barpoint.storage.reviews import Place, Result, ReviewRow, Verdict

USUAL_PLIES = 2


def own_review(connection: sa.Connection, owner: str, review_id: str | None) -> ReviewRow:
    if review := review_id and reviews.find(connection, owner, review_id):
        return review
    raise Refusal("not_found", "There is no such review.")


def record_of(connection: sa.Connection, review_id: str) -> str:
    if record := reviews.record_of(connection, review_id):
        return record
    raise Refusal("not_found", "There is no such review.")


def verdict_at(connection: sa.Connection, review_id: str, place: Place) -> Verdict:
    if verdict := reviews.verdict_at(connection, review_id, place):
        return verdict
    raise Refusal("not_found", "The review has no such move.")


@functools.lru_cache(maxsize=8)
def replayed(record: str) -> tuple[MatchRecord, dict[Place, Moment]]:
    """A stored record, and its moments in order, not yet judged."""
    match = read_match(record.encode())
    return match, {moment.place: moment for moment in moments_of(match)}


def analysis_of(review: ReviewRow, record: str, verdicts: Mapping[Place, str]) -> Analysis:
    match, moments = replayed(record)
    judged = tuple(restore_verdict(moment, verdicts[place]) for place, moment in moments.items())
    return Analysis(match, judged, review.network or "", review.plies)


def moment_at(record: str, place: Place, verdict: str) -> Moment:
    return restore_verdict(replayed(record)[1][place], verdict)


def save_summaries(analysis: Analysis) -> str:
    return json.dumps({"version": 1, "players": [asdict(analysis.summary(c)) for c in Color]})


def restore_summaries(text: str) -> ByColor[Summary]:
    def performance(saved: Mapping[str, float]) -> Performance:
        return Performance(saved["equity_lost"], int(saved["decisions"]))

    white, black = (
        Summary(
            performance(saved["plays"]),
            performance(saved["cube"]),
            saved["errors"],
            saved["blunders"],
            saved["luck"],
        )
        for saved in json.loads(text)["players"]
    )
    return ByColor(white, black)


def result_of(record: MatchRecord) -> Result:
    return Result(record.games[0].start.length, record.score, record.winner)


def trail_of(match: MatchRecord) -> str:
    """Alike in every format, and different for any other roll, play, cube action or score."""
    start = trail_start(match.players, match.games[0].start.length)
    return start + "".join(map(_trail_step, _course(match)))


def trail_start(players: ByColor[str], length: int | None) -> str:
    return _trail_step([*players, length])


def _trail_step(step: object) -> str:
    return hashlib.sha256(json.dumps(step).encode()).hexdigest()[: trails.STEP]


def _course(match: MatchRecord) -> Iterator[object]:
    by_game = itertools.groupby(moments_of(match), lambda moment: moment.place[0])
    played = {number: list(moments) for number, moments in by_game}
    for number, record in enumerate(match.games):
        for moment in played.get(number, []):
            game, event = moment.game, moment.event
            after = record.states[moment.place[1] + 1]
            made = after.position.id if isinstance(event, Play | IllegalPlay) else moment.name
            yield [*game.score, after.cube.value, game.position.id, made, str(after.dice)]
        # Formats differ on what the game that ends a match is worth.
        if record.winner and not (match.length and max(record.score_after) >= match.length):
            yield list(record.score_after)
    if match.winner:
        yield match.winner


def decision_rows(moments: Iterable[Moment]) -> list[DecisionRow]:
    """Of the decisions that count towards a rating."""
    rows = []
    for moment in moments:
        if (decision := moment.decision) and decision.counted:
            game, color = decision.game, decision.color
            away = [game.length and game.length - game.score[c] for c in (color, color.opponent)]
            owners = dict(zip((None, color, color.opponent), CubeOwner, strict=True))
            rows.append(
                DecisionRow(
                    *moment.place,
                    color=color.value,
                    topic=_topic(decision).value,
                    plan=game_plans(game.position)[color is not game.turn].value,
                    made=decision.made.name,
                    best=decision.best.name,
                    loss=decision.loss,
                    dice=dice_code(game.dice.high, game.dice.low) if game.dice else None,
                    cube=game.cube.value,
                    cube_owner=owners[game.cube.owner].value,
                    away=away[0],
                    opponent_away=away[1],
                    crawford=game.crawford is Crawford.DURING,
                    race=game.position.is_race,
                    xgid=xgid(game),
                )
            )
    return rows


def _topic(decision: Decision) -> Topic:
    if decision.game.dice:
        return Topic.PLAY
    best, made = CubeChoice(decision.best.name), CubeChoice(decision.made.name)
    if best is CubeChoice.DOUBLE:
        return Topic.MISSED_DOUBLE
    if best is CubeChoice.NO_DOUBLE:
        return Topic.TOO_GOOD if decision.is_too_good else Topic.EARLY_DOUBLE
    if best is CubeChoice.PASS:
        return Topic.WRONG_TAKE
    is_beaver = CubeChoice.BEAVER in (best, made) and made is not CubeChoice.PASS
    return Topic.BEAVER if is_beaver else Topic.WRONG_PASS
