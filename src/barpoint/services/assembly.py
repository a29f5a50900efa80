"""Puts the services together. A new one gets a line in `Services.complete`."""

from collections.abc import Callable
from contextlib import ExitStack

from barpoint.services.accounts.watch import Watch
from barpoint.services.club.chores import Chores
from barpoint.services.events.service import Events
from barpoint.services.jobs.runner import Runner
from barpoint.services.jobs.service import Jobs
from barpoint.services.jobs.workshop import Threads, Workshop
from barpoint.services.lanes import Lanes, LoadEngine
from barpoint.services.limits import Limits
from barpoint.services.matches.lobby import Lobby
from barpoint.services.matches.service import Matches
from barpoint.services.players import Players
from barpoint.services.tasks import Tasks
from barpoint.storage import uptime
from barpoint.storage.database import Database


class Services:
    """One for each process. Start and stop it on the event loop that will use it."""

    def __init__(
        self,
        database: Database,
        limits: Limits,
        load_engine: LoadEngine,
        workshop: Callable[[LoadEngine], Workshop] = Threads,
    ) -> None:
        self.database = database
        self.limits = limits
        self._closing = ExitStack()
        self.tasks = Tasks()
        self.lanes = Lanes(limits.engine_jobs, self.tasks, load_engine)
        self.players = Players(database, self.tasks)
        self.lobby = Lobby(database, self.lanes, self.tasks, limits)
        self.matches = Matches(database, self.lobby)
        self.watch = Watch(database, self.players, self.lobby)
        self.events = Events(database, self.lobby, self.matches, self.tasks)
        self.jobs = Jobs(database, Runner(database, self.tasks, workshop(load_engine)))
        self.chores = Chores(database, self.lobby, self.jobs, self.tasks)

    def complete(self) -> None:
        """Add those that only routes call. After a restart, no match waits for their imports."""
        from barpoint.services.accounts.export import Exports
        from barpoint.services.accounts.service import Accounts
        from barpoint.services.club.ladder import Ladder
        from barpoint.services.club.noticeboard import Noticeboard
        from barpoint.services.coaching import Coaching
        from barpoint.services.collections import Collections
        from barpoint.services.course import Lessons
        from barpoint.services.debriefs import Debriefs
        from barpoint.services.drills import Drills
        from barpoint.services.examinations import Examinations
        from barpoint.services.help import Help
        from barpoint.services.matches.online import Online
        from barpoint.services.practice import Practice
        from barpoint.services.progress import Progress
        from barpoint.services.reviews import Reviews
        from barpoint.services.search import Search
        from barpoint.services.sharing import Sharing
        from barpoint.services.transcribing import Transcribing
        from barpoint.services.uploads import Uploads

        database = self.database
        self.accounts = Accounts(database, self.lobby, self.watch, self.limits)
        self.exports = Exports(database, self.matches)
        self.help = Help(database, self.matches)
        self.coaching = Coaching(self.lanes, self.matches, self.help)
        self.course = Lessons(database, self.lanes, self.help)
        self.drills = Drills(database, self.lanes, self.help)
        self.transcribing = Transcribing(self.lanes, self.help)
        self.online = Online(database, self.lobby)
        self.ladder = Ladder(database)
        self.noticeboard = Noticeboard(database, self.lobby)
        self.uploads = Uploads(database, self.jobs, self.matches)
        self.reviews = Reviews(database, self.jobs, self.lanes, self.help)
        self.examinations = Examinations(database, self.jobs, self.lanes, self.help)
        self.debriefs = Debriefs(self.reviews, self.lanes, self.help)
        self.practice = Practice(database, self.reviews, self.lanes, self.help)
        self.progress = Progress(database)
        self.search = Search(database, self.reviews, self.practice, self.uploads, self.help)
        self.collections = Collections(database, self.reviews, self.lanes, self.help)
        self.sharing = Sharing(database, self.reviews, self.help)
        self._closing.callback(self.accounts.close)

    def start(self) -> None:
        self.jobs.runner.start()
        self.lobby.start()
        self.tasks.spawn(self.watch.run())
        self.events.start()
        self.chores.start()

    async def check_health(self) -> None:
        """Raises a `StorageError` while the database does not answer."""
        await self.database.read(uptime.last_beat)

    async def stop(self) -> None:
        await self.lobby.stop()
        await self.tasks.cancel()
        await self.jobs.runner.stop()
        self.lanes.close()
        self._closing.close()
