"""Reviews, when two players become one and when a name in a match changes."""

import json
from collections.abc import Mapping

import sqlalchemy as sa

from barpoint.analysis.saving import closeness
from barpoint.match.log import Seat
from barpoint.match.records import name_of
from barpoint.rules import ByColor, Color
from barpoint.services import stored_reviews
from barpoint.services.practice import Study
from barpoint.storage import collections, jobs, review_changes, reviews, trails
from barpoint.storage.reviews import ReviewRow


def align_keys(connection: sa.Connection, guest: str, account: str) -> None:
    """Give each of the guest's matches the key that it has, or would get, in the account."""
    keys: dict[str, str] = {}
    for key, trail in review_changes.trails_alike(connection, guest, account):
        found, _ = trails.recognise(connection, account, trail, key)
        if found not in keys.values():
            keys[key] = found
    review_changes.rekey(connection, guest, keys)


def drop_repeats(connection: sa.Connection, guest: str, account: str) -> None:
    """Of two reviews of one match the fuller stays, and gets the other's closer looks."""
    known = {review.key: review for review in reviews.owned(connection, account)}
    for review in reviews.owned(connection, guest):
        if twin := known.get(review.key):
            kept, dropped = sorted([twin, review], key=_fullness, reverse=True)
            _take_closer_looks(connection, kept, dropped)
            review_changes.learn_origin(connection, kept, dropped)
            collections.move_links(connection, dropped.id, kept.id)
            jobs.remove(connection, dropped.owner, jobs.on(dropped.id))
            reviews.remove(connection, dropped.owner, [dropped.id])


def _fullness(review: ReviewRow) -> tuple[int, bool, int]:
    return review.moments, review.summary is not None, review.plies


def _take_closer_looks(connection: sa.Connection, kept: ReviewRow, dropped: ReviewRow) -> None:
    own, other = (reviews.verdicts_of(connection, review.id) for review in (kept, dropped))
    usual = 0, kept.plies
    closer = [
        place
        for place, text in other.items()
        if text != own.get(place) and closeness(text) > max(closeness(own.get(place, "{}")), usual)
    ]
    if not closer:
        return
    record, other_record = (stored_reviews.record_of(connection, r.id) for r in (kept, dropped))
    (_, moments), (_, others) = map(stored_reviews.replayed, (record, other_record))
    # Two formats need not number a match's moments alike.
    for place in (p for p in closer if p in moments and moments[p].game == others[p].game):
        text, network = stored_reviews.verdict_at(connection, dropped.id, place)
        rows = stored_reviews.decision_rows([stored_reviews.moment_at(record, place, text)])
        network = network or dropped.network or ""
        reviews.save_verdicts(connection, kept, network, {place: text}, rows)
        own[place] = text
    if kept.summary:
        analysis = stored_reviews.analysis_of(kept, record, own)
        reviews.save_summary(connection, kept.id, stored_reviews.save_summaries(analysis))


def remove_some(connection: sa.Connection, owner: str, most: int) -> bool:
    ids = [review.id for review in reviews.owned(connection, owner, most)]
    jobs.remove(connection, owner, jobs.on(*ids))
    reviews.remove(connection, owner, ids)
    return bool(ids)


def rename(connection: sa.Connection, owner: str, review_id: str, color: Color, name: str) -> None:
    """In a review, and in its owner's figures from it."""
    review = stored_reviews.own_review(connection, owner, review_id)
    names = ByColor(*(name if each is color else review.players[each] for each in Color))
    record = json.loads(stored_reviews.record_of(connection, review_id)) | {"players": list(names)}
    start = stored_reviews.trail_start(names, review.result and review.result.length)
    review_changes.rename(connection, review, names, json.dumps(record, ensure_ascii=False), start)
    for key, side, summary in review_changes.studies(connection, owner, review.key):
        _amend(connection, owner, key, summary, {"name" if side == color else "opponent": name})


def rename_in_figures(connection: sa.Connection, player: str, old: set[str], new: Seat) -> None:
    """A player's figures outlive a review, and then only the name says whom they played."""
    for key, side, summary in review_changes.studies(connection, player, None):
        if Study.model_validate_json(summary).opponent in old:
            name = name_of(new, Color(side).opponent)
            _amend(connection, player, key, summary, {"opponent": name})


def _amend(
    connection: sa.Connection, player: str, key: str, summary: str, names: Mapping[str, str]
) -> None:
    study = Study.model_validate_json(summary).model_copy(update=names)
    review_changes.save_study(connection, player, key, study.model_dump_json())
