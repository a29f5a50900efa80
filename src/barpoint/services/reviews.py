"""A player's reviews. Jobs do the judging, and reading a review never starts one."""

import asyncio
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args

import sqlalchemy as sa

from barpoint.analysis import Analysis, Decision, Summary
from barpoint.coach.reviewed import advise_on
from barpoint.coach.second_guess import as_if_played
from barpoint.evaluation import Evaluator
from barpoint.rules import ByColor
from barpoint.services import stored_reviews
from barpoint.services.coaching import Advice, Steps, begun
from barpoint.services.errors import Refusal
from barpoint.services.help import Help
from barpoint.services.jobs.service import Jobs
from barpoint.services.lanes import EngineStatus, Lanes
from barpoint.services.players import PlayerId
from barpoint.services.stored_reviews import USUAL_PLIES, own_review
from barpoint.services.times import wall_time
from barpoint.storage import jobs, practice, reviews
from barpoint.storage.database import Database
from barpoint.storage.jobs import STOPPED, UNFINISHED, Job, JobState, Priority
from barpoint.storage.practice import StudiedMatch
from barpoint.storage.reviews import Place, ReviewRow

Method = Literal["deeper", "rollout"]
"""Each is a kind of job."""
_LOOKS = jobs.of_kind(*get_args(Method))

__all__ = ["USUAL_PLIES", "Explained", "Listed", "Method", "Opened", "Page", "Reviews"]


class Listed(NamedTuple):
    row: ReviewRow
    summaries: ByColor[Summary] | None
    job: Job | None
    """What is judging it, or has stopped doing so. A finished one has none, unless judging it
    again is under way or has failed."""
    studied: StudiedMatch | None
    sealed: bool = False
    """It is of an online match that its owner is playing, so it has no summaries yet."""
    shared: bool = False


class Page(NamedTuple):
    reviews: list[Listed]
    next: tuple[int, str] | None
    """What to ask for the page after it, if there is one."""


@dataclass(frozen=True)
class Opened:
    listed: Listed
    analysis: Analysis | None
    """None until it is finished, and while it is being judged again."""
    withheld: set[Place]
    """The moments that are shown unjudged, since the owner is facing them in an online match."""
    other_networks: dict[str, int]
    """How many decisions each has judged again, since the review's own network was replaced."""
    look: Job | None
    """A closer look that is under way, or that failed or was cancelled."""
    engine: EngineStatus


class Explained(NamedTuple):
    decision: Decision
    network: str | None
    advice: Advice


class Reviews:
    def __init__(self, database: Database, queue: Jobs, lanes: Lanes, rule: Help) -> None:
        self._database, self._jobs, self._lanes, self._help = database, queue, lanes, rule

    async def page(
        self, player: PlayerId, most: int | None, before: tuple[int, str] | None = None
    ) -> Page:
        """Newest first."""

        def read(connection: sa.Connection) -> Page:
            rows = reviews.owned(connection, player, most and most + 1, before)
            shown = rows[:most]
            more = (shown[-1].created, shown[-1].id) if len(rows) > len(shown) else None
            return Page(self._listed(connection, player, shown), more)

        page, embargo = await self._database.read(read), await self._help.embargo(player)
        for index, listed in enumerate(page.reviews):
            if await self._help.is_sealed(listed.row, embargo):
                page.reviews[index] = listed._replace(summaries=None, sealed=True)
        return page

    async def open(
        self, player: PlayerId, review_id: str, reader: PlayerId | None = None
    ) -> Opened:
        """Here and below, a `reader` is whoever has followed the player's link to it."""

        def read(connection: sa.Connection) -> tuple[Listed, dict[str, int], list[Job]]:
            row = own_review(connection, player, review_id)
            looking = jobs.on(row.id) & _LOOKS & ~jobs.in_state(JobState.DONE)
            looks = jobs.select(connection, player, looking)
            (listed,) = self._listed(connection, player, [row])
            return listed, reviews.other_networks(connection, row.id), looks

        listed, networks, looks = await self._database.read(read)
        embargo = await self._help.allow_review(player, listed.row, reader)
        # Callers know that a repeat has ended by the findings' return.
        is_under_way = listed.job and listed.job.state in UNFINISHED
        analysis = None if is_under_way else await self._analysis(listed.row)
        withheld = set[Place]()
        if analysis and embargo.boards:
            withheld = {m.place for m in analysis.moments if embargo.covers(m.game)}
            analysis = _without_verdicts(analysis, withheld)
        look = self._jobs.runner.as_known(looks[-1]) if looks else None
        return Opened(listed, analysis, withheld, networks, look, self._lanes.status)

    async def finished(self, player: PlayerId, review_id: str) -> tuple[ReviewRow, Analysis]:
        """With every verdict: ask `Help` before showing that on a position."""
        review = await self._database.read(lambda c: reviews.find(c, player, review_id))
        analysis = review and await self._analysis(review)
        if not (review and analysis):
            raise Refusal("not_found", "There is no such finished review.")
        await self._help.allow_review(player, review)
        return review, analysis

    async def _analysis(self, review: ReviewRow) -> Analysis | None:
        """None unless it is finished."""
        if review.summary is None:
            return None
        record, verdicts = await self._database.read(
            lambda c: (stored_reviews.record_of(c, review.id), reviews.verdicts_of(c, review.id))
        )
        if len(verdicts) < review.moments:  # it has just been removed
            return None
        return await asyncio.to_thread(stored_reviews.analysis_of, review, record, verdicts)

    async def explain(
        self,
        player: PlayerId,
        review_id: str,
        place: Place,
        language: str,
        instead: Steps | None = None,
        reader: PlayerId | None = None,
    ) -> Explained:
        """What was done there, or the play that `instead` makes."""
        _, decision, network = await self.decision(player, review_id, place, reader)
        if decision is None:
            raise Refusal("not_found", "There was nothing to decide here.")
        play = None if instead is None else begun(decision.game, instead).finish()

        def advise(evaluator: Evaluator) -> Advice:
            asked = as_if_played(evaluator, decision, play) if play else decision
            return Advice(decision.game, advise_on(evaluator, asked, language))

        return Explained(decision, network, await self._lanes.hint(advise))

    async def start_look(
        self, player: PlayerId, review_id: str, place: Place, method: Method
    ) -> Job:
        """Judge one decision again. The verdict and the totals change together, when it ends."""
        _, decision, _ = await self.decision(player, review_id, place)
        if decision is None:
            raise Refusal("illegal", "There was nothing to decide here.")

        def write(connection: sa.Connection) -> Job:
            jobs.lock_owner(connection, player)
            if own_review(connection, player, review_id).summary is None:
                raise Refusal("not_found", "The review has not been finished.")
            if jobs.select(connection, player, _LOOKS & jobs.in_state(*UNFINISHED)):
                raise Refusal("busy", "Your last search is still running.")
            # Or a retry could set two running at once.
            jobs.remove(connection, player, _LOOKS & jobs.in_state(*STOPPED))
            look = Job(player, method, wall_time(), review_id, {"at": place}, Priority.URGENT)
            return jobs.add(connection, look)

        return await self._jobs.queue(write)

    async def look(self, player: PlayerId, review_id: str, place: Place, method: Method) -> None:
        """Answers when the new verdict is stored."""
        await self._jobs.wait(await self.start_look(player, review_id, place, method))

    async def begin_again(self, player: PlayerId, review_id: str, plies: int) -> None:
        """Judge it afresh with the present network. A finished one stands until that is done."""

        def write(connection: sa.Connection) -> None:
            jobs.remove(connection, player, jobs.on(review_id) & jobs.of_kind("review", "again"))
            if own_review(connection, player, review_id).summary:
                jobs.add(connection, Job(player, "again", wall_time(), review_id, {"plies": plies}))
            else:
                reviews.begin_again(connection, review_id, plies, None)
                jobs.add(connection, Job(player, "review", wall_time(), review_id))

        await self._jobs.queue(write)

    async def remove(self, player: PlayerId, review_id: str) -> None:
        def write(connection: sa.Connection) -> None:
            jobs.remove(connection, player, jobs.on(review_id))
            reviews.remove(connection, player, [own_review(connection, player, review_id).id])

        await self._database.write(write)

    async def decision(
        self, player: PlayerId, review_id: str, place: Place, reader: PlayerId | None = None
    ) -> tuple[ReviewRow, Decision | None, str | None]:
        """Between its review and the network that judged it."""

        def read(connection: sa.Connection) -> tuple[ReviewRow, str, str, str | None]:
            review = own_review(connection, player, review_id)
            verdict, network = stored_reviews.verdict_at(connection, review.id, place)
            record = stored_reviews.record_of(connection, review.id)
            return review, record, verdict, network or review.network

        review, record, verdict, network = await self._database.read(read)
        moment = await asyncio.to_thread(stored_reviews.moment_at, record, place, verdict)
        embargo = await self._help.allow_review(player, review, reader)
        embargo.allow(moment.game)
        return review, moment.decision, network

    def _listed(
        self, connection: sa.Connection, player: PlayerId, rows: list[ReviewRow]
    ) -> list[Listed]:
        first = jobs.of_kind("review") & ~jobs.in_state(JobState.DONE)
        again = jobs.of_kind("again") & jobs.in_state(*UNFINISHED, JobState.FAILED)
        found = jobs.select(connection, player, jobs.on(*(r.id for r in rows)) & (first | again))
        judging = {job.subject: self._jobs.runner.as_known(job) for job in found}
        studied = {m.key: m for m in practice.matches(connection, player, [r.key for r in rows])}
        return [
            Listed(
                row,
                stored_reviews.restore_summaries(row.summary) if row.summary else None,
                judging.get(row.id),
                studied.get(row.key),
            )
            for row in rows
        ]


def _without_verdicts(analysis: Analysis, places: set[Place]) -> Analysis:
    moments = (
        replace(moment, decision=None, luck=None) if moment.place in places else moment
        for moment in analysis.moments
    )
    return replace(analysis, moments=tuple(moments))
