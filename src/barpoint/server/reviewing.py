"""Stored reviews: begun by a request, carried on in the background, resumed when next asked for."""

import asyncio
import functools
import hashlib
import json
import secrets
import threading
import time
from dataclasses import asdict, replace
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import sqlalchemy as sa

from barpoint.analysis import Analysis, Moment, Performance, Summary, roll_out
from barpoint.analysis.judging import deepen
from barpoint.analysis.matches import judge_moment, moments_of
from barpoint.analysis.saving import restore_verdict, save_verdict
from barpoint.formats import MatchRecord, read_match, write_match
from barpoint.rules import ByColor, Color
from barpoint.services.errors import Refusal
from barpoint.services.lanes import Lanes
from barpoint.services.times import wall_time
from barpoint.storage import reviews
from barpoint.storage.database import Database
from barpoint.storage.reviews import Place, ReviewRow

if TYPE_CHECKING:
    from barpoint.evaluation import Evaluator

USUAL_PLIES = 2
ROLLOUT_GAMES = 648
MOST_REVIEWS = 5_000
MOST_UNFINISHED = 25
MOST_MOMENTS = 10_000
LONGEST_MATCH = 64
# Reviews take turns on the one background thread, each for about this long.
_TURN_SECONDS = 0.5

# By server: the reviews being worked on, and the owners who are waiting for a closer look.
_under_way = WeakKeyDictionary[Lanes, set[str]]()


@functools.lru_cache(maxsize=4)
def _read(record: str) -> MatchRecord:
    return read_match(record.encode())


def _record(connection: sa.Connection, review_id: str) -> MatchRecord:
    if (text := reviews.record_of(connection, review_id)) is None:
        raise no_such_review()
    return _read(text)


def no_such_review() -> Refusal:
    return Refusal("not_found", "There is no such review.")


def load_analysis(connection: sa.Connection, owner: str, review_id: str) -> Analysis | None:
    """None unless it is this owner's, and finished."""
    review = reviews.find(connection, owner, review_id)
    return _analysis(connection, review) if review and review.summary else None


def _analysis(connection: sa.Connection, review: ReviewRow) -> Analysis | None:
    record, saved = _record(connection, review.id), reviews.verdicts_of(connection, review.id)
    if len(saved) < review.moments or review.network is None:
        return None
    moments = tuple(restore_verdict(moment, saved[moment.place]) for moment in moments_of(record))
    return Analysis(record, moments, review.network, review.plies)


def load_moment(connection: sa.Connection, review: ReviewRow, place: Place) -> Moment:
    moment = next((m for m in moments_of(_record(connection, review.id)) if m.place == place), None)
    verdict = reviews.verdict_at(connection, review.id, place) if moment else None
    if moment is None or verdict is None:
        raise Refusal("not_found", "The review has no such move.")
    return restore_verdict(moment, verdict)


def stored_summaries(review: ReviewRow) -> ByColor[Summary] | None:
    if review.summary is None:
        return None
    players = json.loads(review.summary)["players"]
    return ByColor(
        *(Summary(**p | {k: Performance(**p[k]) for k in ("plays", "cube")}) for p in players)
    )


async def add_review(
    database: Database,
    owner: str,
    record: MatchRecord,
    color: Color | None = None,
    match_id: str | None = None,
) -> ReviewRow:
    review, text = await asyncio.to_thread(_new_review, owner, record, color, match_id)

    def add(connection: sa.Connection) -> ReviewRow:
        others = [row for row in reviews.owned(connection, owner) if row.key != review.key]
        if len(others) >= MOST_REVIEWS:
            raise Refusal("too_many_matches", f"You have {MOST_REVIEWS:,} reviews; remove some.")
        if sum(row.summary is None for row in others) >= MOST_UNFINISHED:
            raise Refusal("busy", f"{MOST_UNFINISHED} reviews are under way; wait for one to end.")
        return reviews.add(connection, review, text)

    return await database.write(add)


def _new_review(
    owner: str, record: MatchRecord, color: Color | None, match_id: str | None
) -> tuple[ReviewRow, str]:
    # The moments must be those of the record as it will read back.
    text = write_match(record, "json")
    moments = list(moments_of(_read(text)))
    if not moments:
        raise Refusal(
            "malformed", "Nothing was played in this match, so there is nothing to review."
        )
    if len(moments) > MOST_MOMENTS:
        raise Refusal("too_large", f"A review holds at most {MOST_MOMENTS:,} rolls and moves.")
    if (record.length or 0) > LONGEST_MATCH:
        raise Refusal("too_large", f"A match to review is at most {LONGEST_MATCH} points long.")
    turns = [
        (m.game.position.id, str(m.game.dice), m.game.cube.value) for m in moments if m.game.dice
    ]
    key = hashlib.sha256(json.dumps([*record.players, record.length, turns]).encode()).hexdigest()
    now = wall_time()
    players, played_on = record.players, record.info.date
    review_id = secrets.token_urlsafe(12)
    return ReviewRow(
        review_id, owner, key, now, players, color, match_id, played_on, len(moments), USUAL_PLIES
    ), text


def carry_on(database: Database, workers: Lanes, review: ReviewRow) -> None:
    """See that an unfinished review is being worked on."""
    under_way = _under_way.setdefault(workers, set())
    if review.summary is None and review.id not in under_way:
        under_way.add(review.id)
        task = workers.tasks.spawn(_work_on(database, workers, review))
        task.add_done_callback(lambda _: under_way.discard(review.id))


async def _work_on(database: Database, workers: Lanes, review: ReviewRow) -> None:
    try:
        review = await _on_this_network(database, workers, review)
        record, saved = await database.read(
            lambda c: (_record(c, review.id), reviews.verdicts_of(c, review.id))
        )
        waiting = [moment for moment in moments_of(record) if moment.place not in saved]
        while waiting:
            job = functools.partial(_judge_some, moments=waiting, plies=review.plies)
            new = await workers.job(job)
            if not await database.write(
                functools.partial(reviews.save_verdicts, review=review, new=new)
            ):
                return
            waiting = waiting[len(new) :]
        await _sum_up(database, review)
    except Refusal:
        # The engine is busy or the review is gone. Whoever asks for it next starts it again.
        return


async def _on_this_network(database: Database, workers: Lanes, review: ReviewRow) -> ReviewRow:
    """An upgrade in the middle of a review must not leave it the work of two networks."""
    network = await workers.job(lambda engine: engine.network_id)
    if review.network != network:
        await database.write(lambda c: reviews.begin_again(c, review.id, review.plies, network))
    return replace(review, network=network)


def _judge_some(engine: "Evaluator", moments: list[Moment], plies: int) -> dict[Place, str]:
    from barpoint.engine import Limit

    judged, deadline = {}, time.monotonic() + _TURN_SECONDS
    for moment in moments:
        judged[moment.place] = save_verdict(judge_moment(engine, moment, Limit(plies)))
        if time.monotonic() > deadline:
            break
    return judged


async def _sum_up(database: Database, review: ReviewRow) -> None:
    if analysis := await database.read(lambda connection: _analysis(connection, review)):
        players = [asdict(analysis.summary(color)) for color in Color]
        summary = json.dumps({"version": 1, "players": players})
        await database.write(lambda connection: reviews.save_summary(connection, review, summary))


async def look_closer(
    database: Database, workers: Lanes, review: ReviewRow, place: Place, *, rollout: bool
) -> None:
    """Judge one decision again, a ply deeper or by rollout, and keep the result."""
    moment = await database.read(lambda connection: load_moment(connection, review, place))
    if (decision := moment.decision) is None:
        raise Refusal("illegal", "There was nothing to decide here.")
    under_way, stopping = _under_way.setdefault(workers, set()), threading.Event()
    if review.owner in under_way:
        raise Refusal("busy", "Your last search is still running.")

    def stop_with_the_server(*_: int) -> None:
        if stopping.is_set():
            raise Refusal("busy", "The server is stopping.")

    def job(engine: "Evaluator") -> str:
        from barpoint.evaluation import RolloutSettings

        if rollout:
            settings = RolloutSettings(ROLLOUT_GAMES)
            closer = roll_out(engine, decision, settings, on_progress=stop_with_the_server)
            return save_verdict(replace(moment, decision=closer))
        deeper = deepen(engine, decision, review.plies)
        return save_verdict(replace(moment, decision=deeper))

    under_way.add(review.owner)
    try:
        verdict = await workers.job(job)
    finally:
        stopping.set()
        under_way.discard(review.owner)
    await database.write(lambda c: reviews.save_verdicts(c, review, {place: verdict}))
    await _sum_up(database, review)
