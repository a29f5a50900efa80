"""Moving, reading and deleting the rows that point at a player, whatever their table.

A table's unique keys and foreign keys say most of what there is to know, and a holding the rest.
"""

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import sqlalchemy as sa

from barpoint.storage.database import metadata
from barpoint.storage.players import players

Columns = sa.ColumnCollection[str, Any]
Row = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Holding:
    column: sa.Column[Any]
    """The one that points at the player."""
    _: KW_ONLY
    exported: bool = True

    @property
    def table(self) -> sa.Table:
        return self.column.table

    def merge(self, connection: sa.Connection, guest: str, account: str) -> None:
        self._move(connection, guest, account)

    def rename(self, connection: sa.Connection, account: str, name: str) -> None:
        pass

    def erase(self, connection: sa.Connection, account: str) -> None:
        self._remove(connection, account)

    def _move(self, connection: sa.Connection, old: str, new: str, *only: Any) -> None:
        moved = self.table.update().where(self.column == old, *only)
        connection.execute(moved.values({self.column: new}))

    def _remove(self, connection: sa.Connection, player: str, *only: Any) -> None:
        connection.execute(self.table.delete().where(self.column == player, *only))

    def _has_twin(
        self, owner: str, where: Callable[[Columns], sa.ColumnElement[bool]] = lambda _: sa.true()
    ) -> sa.ColumnElement[bool]:
        """Whether `owner` has a row that a unique key would not let stand beside this one."""
        twin, same_key = self.table.alias(), []
        for key in _unique_keys(self.table):
            if self.column.name in key:
                others = key - {self.column.name}
                same_key.append(sa.and_(sa.true(), *(twin.c[n] == self.table.c[n] for n in others)))
        of_owner = twin.c[self.column.name] == owner
        return sa.exists().where(of_owner, sa.or_(sa.false(), *same_key), where(twin.c))


@dataclass(frozen=True, eq=False)
class Own(Holding):
    """The player's alone: it moves with them, and is deleted with them."""

    better: Callable[[Columns, Columns], sa.ColumnElement[bool]] | None = None
    """Of two rows with one key, whether the guest's beats the account's. By default it does not."""

    def merge(self, connection: sa.Connection, guest: str, account: str) -> None:
        if better := self.better:
            beaten = self._has_twin(guest, lambda twin: better(twin, self.table.c))
            self._remove(connection, account, beaten)
        self._remove(connection, guest, self._has_twin(account))
        self._move(connection, guest, account)


@dataclass(frozen=True, eq=False)
class Shared(Holding):
    """Part of other players' history too: it moves with the player, and outlives their account."""

    name: sa.Column[Any] | None = None
    """A copy of the player's name, which follows a new name and is emptied with the account."""

    def merge(self, connection: sa.Connection, guest: str, account: str) -> None:
        self._move(connection, guest, account, ~self._has_twin(account))
        if connection.scalar(sa.select(sa.exists().where(self.column == guest))):
            stand_in = secrets.token_hex(16)
            connection.execute(players.insert().values(id=stand_in, created=0))
            self._move(connection, guest, stand_in)

    def rename(self, connection: sa.Connection, account: str, name: str) -> None:
        if self.name is not None:
            own = self.table.update().where(self.column == account)
            connection.execute(own.values({self.name: name}))

    def erase(self, connection: sa.Connection, account: str) -> None:
        self.rename(connection, account, "")


@dataclass(frozen=True, eq=False)
class Passing(Holding):
    """Worth nothing once the player has become another, such as a place in a queue."""

    _: KW_ONLY
    exported: bool = False

    def merge(self, connection: sa.Connection, guest: str, account: str) -> None:
        self._remove(connection, guest)


def pointers(table: sa.Table) -> list[sa.Column[Any]]:
    """The columns of any table that point at this one."""
    keys = (key for other in metadata.tables.values() for key in other.foreign_keys)
    return [key.parent for key in keys if key.column.table is table]


def hold_still(connection: sa.Connection, player: str) -> bool:
    """No other process gives the player anything until this transaction ends. False if unknown."""
    query = sa.select(players.c.id).filter_by(id=player).with_for_update()
    return connection.scalar(query) is not None


def remove_guest(connection: sa.Connection, guest: str) -> None:
    """The database refuses while any row still points at them."""
    connection.execute(players.delete().filter_by(id=guest))


def keys(connection: sa.Connection, holding: Holding, player: str) -> list[Row]:
    """The primary key of each of the player's rows."""
    key = holding.table.primary_key.columns
    query = sa.select(*key).where(holding.column == player).order_by(*key)
    return [dict(row) for row in connection.execute(query).mappings()]


def read(connection: sa.Connection, holding: Holding, wanted: Sequence[Row]) -> list[Row]:
    """Without any player's id. A row of the player's own comes with those that hang on it."""
    nested = isinstance(holding, Own)
    return [row for key in wanted for row in _rows(connection, holding.table, key, nested)]


def _rows(connection: sa.Connection, table: sa.Table, where: Row, nested: bool) -> Iterator[Row]:
    ids = {column.name for column in pointers(players) if column.table is table}
    hanging = {key.constraint for column in pointers(table) for key in column.foreign_keys}
    query = table.select().filter_by(**where).order_by(*table.primary_key.columns)
    for stored in connection.execute(query).mappings().all():
        row = {name: value for name, value in stored.items() if name not in ids}
        for link in hanging if nested else ():
            if link is not None and link.referred_table is table and link.ondelete == "CASCADE":
                parent = {key.parent.name: stored[key.column.name] for key in link.elements}
                row[link.table.name] = list(_rows(connection, link.table, parent, nested))
        yield row


def _unique_keys(table: sa.Table) -> list[set[str]]:
    kinds = sa.PrimaryKeyConstraint, sa.UniqueConstraint
    constraints = [each for each in table.constraints if isinstance(each, kinds)]
    indexes = [index for index in table.indexes if index.unique]
    return [set(key.columns.keys()) for key in (*constraints, *indexes)]
