"""The analysis board in depth: figures at once, and searches, rollouts and tables as jobs."""

import hashlib
import json
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.analysis.figures import BoardFigures, figures
from barpoint.evaluation import Evaluator
from barpoint.formats import read_id, xgid
from barpoint.rules import Game, Rules
from barpoint.services.errors import Refusal
from barpoint.services.help import Help
from barpoint.services.jobs.runner import forgotten_at
from barpoint.services.jobs.service import Jobs
from barpoint.services.lanes import Lanes
from barpoint.services.players import PlayerId
from barpoint.services.questions import QUESTIONS, Found, Question, named_plays
from barpoint.services.times import wall_time
from barpoint.storage import jobs
from barpoint.storage.database import Database
from barpoint.storage.jobs import UNFINISHED, Job, JobState, Priority

MOST_ROLLOUTS_UNDER_WAY = 5
MOST_KEPT = 30
"""Of each type of question."""

_KIND = "examination"
_ALL = jobs.of_kind(_KIND)
_UNDER_WAY = _ALL & jobs.in_state(*UNFINISHED)


class Examination(NamedTuple):
    job: Job

    @property
    def position(self) -> str:
        return str(self.job.arguments["position"])

    @property
    def question(self) -> Question:
        return QUESTIONS.validate_python(self.job.arguments["question"])

    @property
    def found(self) -> Found:
        return Found(**self.job.notes.get("found", {}))


@dataclass(frozen=True, slots=True)
class MatchEquityTable:
    """The chance that a player wins the match, as a game begins. Index 0 is 1-away."""

    chances: list[list[float]]
    """By what the player needs and what the other does. At 1-away it is the Crawford game."""
    post_crawford: list[float]
    """By what the player needs, when the other needs 1."""


class Examinations:
    def __init__(self, database: Database, queue: Jobs, lanes: Lanes, rule: Help) -> None:
        self._database, self._jobs, self._lanes, self._help = database, queue, lanes, rule

    async def figures(self, player: PlayerId, position_id: str) -> BoardFigures:
        game = await self._allowed(player, position_id)
        return await self._lanes.hint(lambda engine: figures(engine, game))

    async def match_equities(self, length: int) -> MatchEquityTable:
        def tabulate(engine: Evaluator) -> MatchEquityTable:
            rules, aways = Rules(), range(1, length + 1)
            return MatchEquityTable(
                [[engine.match_chance(rules, own, other) for other in aways] for own in aways],
                [engine.match_chance(rules, own, 1, after_crawford=True) for own in aways],
            )

        return await self._lanes.hint(tabulate)

    async def ask(self, player: PlayerId, position_id: str, question: Question) -> Examination:
        """The same question again gives the same job, which goes on if it had stopped."""
        game = await self._allowed(player, position_id)
        position, asked = xgid(game), question.model_dump(mode="json")
        for play in named_plays(game, question):
            if not (after := game.play(play)).result:
                await self._help.allow_on_position(player, after)
        tags = {"type": question.type, "on": _digest(position), "key": _digest([position, asked])}
        arguments = {"position": position, "question": asked, **tags}
        priority = Priority.NORMAL if question.type == "rollout" else Priority.URGENT
        new = Job(player, _KIND, wall_time(), None, arguments, priority)
        network = await self._lanes.network_id()
        job_id = await self._jobs.queue(lambda connection: _begin(connection, new, network))
        return Examination(await self._jobs.find(player, job_id))

    async def find(self, player: PlayerId, job_id: str) -> Examination:
        job = await self._jobs.find(player, job_id)
        if job.kind != _KIND:
            raise Refusal("not_found", "There is no such job.")
        await self._allowed(player, job.arguments["position"])
        return Examination(job)

    async def listed(self, player: PlayerId, position_id: str) -> list[Examination]:
        """Those of this position, and any that are under way, oldest first."""
        here = _ALL & jobs.given("on", _digest(xgid(_decision(position_id))))
        network = await self._lanes.network_id()
        found = await self._database.read(lambda c: jobs.select(c, player, here | _UNDER_WAY))
        return [Examination(job) for job in _current(found, network)]

    async def _allowed(self, player: PlayerId, position_id: str) -> Game:
        game = _decision(position_id)
        await self._help.allow_on_position(player, game)
        return game


def _decision(position_id: str) -> Game:
    """As its XGID has it, which is all that a job is told."""
    game = read_id(xgid(read_id(position_id)))
    if game.result:
        raise Refusal("illegal", "The game is over.")
    if game.cube_offers > 1:
        raise Refusal("illegal", "The beaver or raccoon must be answered first.")
    return game


def _digest(value: object) -> str:
    return hashlib.blake2b(json.dumps(value).encode(), digest_size=12).hexdigest()


def _current(found: list[Job], network: str) -> list[Job]:
    """Without another network's answers. A job under way starts afresh by itself."""
    return [
        job
        for job in found
        if job.state in UNFINISHED or job.notes.get("network", network) == network
    ]


def _begin(connection: sa.Connection, new: Job, network: str) -> str:
    owner, kind = new.owner, new.arguments["type"]
    jobs.lock_owner(connection, owner)
    asked = jobs.select(connection, owner, _ALL & jobs.given("key", new.arguments["key"]))
    same = _current(asked, network)
    if same and same[0].state in (*UNFINISHED, JobState.DONE):
        return same[0].id
    alike = _ALL & jobs.given("type", kind)
    under_way = jobs.select(connection, owner, alike & _UNDER_WAY)
    if kind != "rollout":
        for earlier in under_way:
            jobs.cancel(connection, earlier, forgotten_at(earlier))
    elif len(under_way) >= MOST_ROLLOUTS_UNDER_WAY:
        raise Refusal("too_large", f"You have {len(under_way)} rollouts under way. Cancel one.")
    if same:
        jobs.retry(connection, owner, jobs.named(same[0].id))
        return same[0].id
    jobs.keep_newest(connection, owner, alike & ~_UNDER_WAY, MOST_KEPT - 1)
    return jobs.add(connection, new).id
