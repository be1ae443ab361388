"""The tables: one for each kind of row, built from its declaration, and those that the bot keeps for itself."""

from dataclasses import fields
from typing import Any

import sqlalchemy as sa
from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text
from sqlalchemy.sql.schema import SchemaItem

from engine.records import rows
from engine.records.actions import Move
from engine.records.base import Row, Words
from engine.records.conflicts import Conflict
from engine.records.events import Undo
from engine.records.kinds import STORED_KINDS, foreign_keys
from engine.store.columns import Json, Key, Moment, column_for, one_of

# Alembic's batch mode on SQLite drops constraints that have no name.
metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)


def _required(**types: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name, kind in types.items()]


def _defaulted(default: str, **types: Any) -> list[Column[Any]]:
    """Required, and added after there were rows."""
    return [Column(name, kind, nullable=False, server_default=sa.text(default)) for name, kind in types.items()]


def _optional(**types: Any) -> list[Column[Any]]:
    return [Column(name, kind) for name, kind in types.items()]


def _of_game() -> list[SchemaItem]:
    return [*_required(game_id=Key), sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], ondelete="CASCADE")]


def _refers(column: str, target: str) -> sa.ForeignKeyConstraint:
    """No cascade: the log must see every row that goes, or undo couldn't bring it back."""
    return sa.ForeignKeyConstraint(["game_id", column], [f"{target.split('.')[0]}.game_id", target])


def _partial(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    index = Index(name, *columns, unique=unique, sqlite_where=sa.text(where))

    # Naming PostgreSQL any sooner would load its dialect, which takes 2 MB, into a bot that runs on SQLite.
    @sa.event.listens_for(index, "before_create")
    def also_on_postgres(*_: object, **__: object) -> None:
        index.dialect_kwargs["postgresql_where"] = sa.text(where)

    return index


def _declared(kind: type[Row]) -> list[SchemaItem]:
    """The columns, foreign keys, checks and indexes that a kind of row declares."""
    stored = kind.STORED
    items: list[SchemaItem] = [column_for(field.name, field.type) for field in fields(kind)]  # type: ignore[arg-type]
    for name, target in foreign_keys(kind).items():
        items.append(_refers(name, f"{target.STORED.table}.{target.KEY[0]}"))
    items += [sa.CheckConstraint(condition, name=name) for name, condition in stored.checks.items()]
    if stored.unique:
        items.append(sa.UniqueConstraint(*stored.unique))
    for index in stored.indexes:
        if index.where:
            items.append(_partial(index.name, "game_id", *index.columns, where=index.where, unique=index.unique))
        else:
            items.append(Index(index.name, "game_id", *index.columns, unique=index.unique))
    return items


def _game_bookkeeping() -> list[SchemaItem]:
    """The columns of the game's table that are no part of the game itself."""
    return [
        # `turn` counts the game's writes, and the live cards show every write up to `drawn_turn`.
        *_required(game_id=Key, guild_id=BigInteger, turn=Integer),
        *_defaulted("0", drawn_turn=Integer),
        # The application that was in the server, when it was found to have left, and when that was last confirmed.
        *_optional(seen_by=BigInteger, removed_at=Moment, checked_at=Moment),
        # Set while an import is still being written.
        *_optional(arriving_since=Moment),
        _partial("ix_game_undrawn", "guild_id", where="turn > drawn_turn"),
        Index("ix_game_guild", "guild_id"),
    ]


def _table_of(kind: type[Row]) -> Table:
    # A channel belongs to one game at most, so its id alone is the key.
    key = ("id",) if kind is rows.Channel else ("game_id", *kind.KEY)
    owner = _game_bookkeeping() if kind is rows.Game else _of_game()
    return Table(kind.STORED.table, metadata, *owner, *_declared(kind), sa.PrimaryKeyConstraint(*key))


TABLES = {kind: _table_of(kind) for kind in STORED_KINDS}

# Short names for the tables that hand-written queries use.
game = TABLES[rows.Game]
channel = TABLES[rows.Channel]
seat = TABLES[rows.Seat]
character = TABLES[rows.Character]
session = TABLES[rows.Session]
scene = TABLES[rows.Scene]
presence = TABLES[rows.Presence]
purse = TABLES[rows.Purse]
free_effect = TABLES[rows.FreeEffect]
conflict = TABLES[Conflict]
effect = TABLES[rows.Effect]
plot = TABLES[rows.Plot]

installation = Table("installation", metadata, *_required(key=Key, value=Text), sa.PrimaryKeyConstraint("key"))

# `changes` holds each row's before and after, and `marks` what was changed or relied on.
# `channel_id` is where it was asked for, and `unsent_in` the channel that is still owed a receipt.
# `untold_since` is set until the notices that the action may call for have been sent.
action = Table(
    "action",
    metadata,
    *_of_game(),
    *_required(number=Integer, id=Key, at=Moment, seat_id=Key, as_gm=Boolean, secret=Boolean, undo=one_of(Undo)),
    *_required(kind=Text, event=Text, moves=Json(tuple[Move, ...])),
    *_defaulted("false", private=Boolean),
    *_defaulted("'[]'", typed=Json(tuple[Words, ...])),
    *_optional(channel_id=BigInteger, untold_since=Moment),
    *_optional(session=Integer, scene=Integer, for_seat_id=Key, undoes=Key),
    *_optional(interaction_id=BigInteger, unsent_in=BigInteger, marks=Text, changes=Text),
    sa.PrimaryKeyConstraint("game_id", "number"),
    sa.UniqueConstraint("game_id", "id"),
    sa.UniqueConstraint("interaction_id", "game_id"),
    _refers("seat_id", "seat.id"),
    Index("ix_action_session", "game_id", "session", "number"),
    _partial("undone_once", "game_id", "undoes", where="undoes IS NOT NULL", unique=True),
    _partial("ix_action_untold", "game_id", "number", where="untold_since IS NOT NULL"),
    _partial("ix_action_unsent", "unsent_in", where="unsent_in IS NOT NULL"),
)
# The log's index: see `terms`.
term = Table(
    "term",
    metadata,
    *_of_game(),
    *_required(term=Key, number=Integer, words=Text),
    sa.PrimaryKeyConstraint("game_id", "term", "number"),
    sqlite_with_rowid=False,
)
# A private thread that has been told that the game's log is shared.
warned_thread = Table(
    "warned_thread", metadata, *_of_game(), *_required(id=BigInteger), sa.PrimaryKeyConstraint("game_id", "id")
)

# A public message, and the thing that it shows. `watch` is another row whose change shows on it, and `turn` the game's
# when it was posted. `pinned` is empty where the bot may not pin. `missed`: it couldn't be reached for a change.
card = Table(
    "card",
    metadata,
    *_of_game(),
    *_required(message_id=BigInteger, channel_id=BigInteger, kind=Text, ref=Key, watch=Key, turn=Integer),
    *_required(missed=Boolean),
    *_optional(pinned=Boolean),
    sa.PrimaryKeyConstraint("game_id", "message_id"),
    Index("ix_card_ref", "game_id", "ref"),
    _partial("ix_card_watch", "game_id", "watch", where="watch <> ''"),
    _partial("ix_card_standing", "game_id", where="kind <> 'receipt' OR missed"),
)
# One person's part in a notice: see `notices.Standing`.
notice = Table(
    "notice",
    metadata,
    *_of_game(),
    *_required(key=Key, seat_id=Key, ref=Key, action_id=Key, since=Moment, is_wait=Boolean, to_remind=Boolean),
    *_optional(channel_id=BigInteger, message_id=BigInteger, nudged_at=Moment),
    sa.PrimaryKeyConstraint("game_id", "key"),
    _partial("ix_notice_to_remind", "since", where="to_remind"),
)

# Someone who has played in a private thread, and so can be mentioned there without being added to it.
thread_member = Table(
    "thread_member",
    metadata,
    *_of_game(),
    *_required(thread_id=BigInteger, seat_id=Key),
    sa.PrimaryKeyConstraint("game_id", "thread_id", "seat_id"),
)

# A warning about the bot's permissions that a game has had, and won't get again.
warning = Table("warning", metadata, *_of_game(), *_required(key=Key), sa.PrimaryKeyConstraint("game_id", "key"))

# What someone has typed and not finished. It belongs to no game, since they may have no seat yet.
draft = Table(
    "draft",
    metadata,
    *_required(user_id=BigInteger, id=Key, text=Text, expires_at=Moment),
    sa.PrimaryKeyConstraint("user_id", "id"),
    Index("ix_draft_expiry", "expires_at"),
)
# An erasure that has been asked for and isn't finished.
erasure = Table(
    "erasure", metadata, *_of_game(), *_required(seat_id=Key), sa.PrimaryKeyConstraint("game_id", "seat_id")
)
