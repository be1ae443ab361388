"""The search index of the log: for each character and word, the actions that name it, in order.

A term is a character's id, or a word's first four letters with the whole words stored beside them. So a search for the
start of a word reads one run of the index from the newest action back, and stops when it has a page.

Filing an action writes a page of the database for nearly every word, which would be a fifth of a spend's time. So a new
action is stored as one pending row, and every 16 actions the pending ones are filed together.
"""

import json
import re
from collections.abc import Iterable, Sequence

from sqlalchemy import JSON, Connection, Executable, Integer, Text, bindparam, cast, delete, func, insert, select, true

from engine.records.actions import Action
from engine.records.base import Who, Words, adapter, once, parts
from engine.records.events import EVENTS
from engine.rules.names import search_key
from engine.store.tables import action, term

STEM, _SAMPLE = 4, 20
_PENDING, _FILE_EVERY = "", 16
# Only clearing hundreds of Effects at once comes near this, and a search still finds the actions that made them.
_MOST_WORDS = 1_000
# Chinese and Japanese have no spaces, so there each character is a word.
_SPACELESS = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(f"[{_SPACELESS}]|[^\\W_{_SPACELESS}]+")
_INSERT = insert(term)
_IS_PENDING = (term.c.game_id == bindparam("game_id"), term.c.term == _PENDING)
_READ_PENDING = select(term.c.number, term.c.words.label("filed")).where(*_IS_PENDING)
_DELETE_PENDING = delete(term).where(*_IS_PENDING)
_DELETE = delete(term).where(*(column == bindparam(column.name) for column in term.primary_key))
# An action's number, and the records whose words and characters it is filed under.
Filing = tuple[int, object]
# The ids of the characters that those records name, and all their text.
Contents = tuple[list[str], str]


def words_in(text: str) -> list[str]:
    """The text's words, each once, without case or accents."""
    return list(dict.fromkeys(_WORD.findall(search_key(text))))


def of_character(character_id: str) -> str:
    return f"@{character_id}"


def filing(entry: Action) -> Filing:
    return entry.number, (entry.event, entry.typed)


def contents(records: object) -> Contents:
    # Only a GM can ask for a hidden NPC's entries, so they are filed under that NPC too.
    ids = (who.id or who.hidden_id for who in parts(records, Who))
    return list(filter(None, ids)), " ".join([words.text for words in parts(records, Words)])


def _terms(character_ids: list[str], text: str) -> dict[str, str]:
    """Each term, with the whole words that begin with it."""
    filed = dict.fromkeys(map(of_character, character_ids), "")
    for word in words_in(text)[:_MOST_WORDS]:
        stem = word[:STEM]
        filed[stem] = f"{filed.get(stem, '')} {word}"
    return filed


def _filed(records: object) -> dict[str, str]:
    return _terms(*contents(records))


@once
def _inserting(dialect: str) -> Executable:
    """The statement that files actions, given as one JSON object of each one's terms by its number.

    A statement for each action would take three times as long on SQLite, which keeps a journal for every statement.
    """
    given = bindparam("filed", type_=Text)
    actions = func.json_each(given if dialect == "sqlite" else cast(given, JSON)).table_valued("key", "value")
    each = func.json_each if dialect == "sqlite" else func.json_each_text
    pairs = each(actions.c.value).table_valued("key", "value")
    rows = select(bindparam("game_id", type_=Text), cast(actions.c.key, Integer), pairs.c.key, pairs.c.value)
    return insert(term).from_select(["game_id", "number", "term", "words"], rows.join_from(actions, pairs, true()))


def entries(actions: Iterable[tuple[int, Contents]]) -> str:
    """What `insert_entries` takes. This is the slow part of filing, and needs no transaction."""
    return json.dumps({number: _terms(*found) for number, found in actions})


def insert_entries(connection: Connection, game_id: str, filed: str) -> None:
    if filed != "{}":
        connection.execute(_inserting(connection.dialect.name), {"game_id": game_id, "filed": filed})


def add(connection: Connection, game_id: str, filings: Iterable[Filing]) -> None:
    insert_entries(connection, game_id, entries((number, contents(records)) for number, records in filings))


def add_later(connection: Connection, game_id: str, entry: Action) -> None:
    """Store a new action as pending, and now and then file all that are pending."""
    number, records = filing(entry)
    ours = {"game_id": game_id}
    connection.execute(_INSERT, ours | {"term": _PENDING, "number": number, "words": json.dumps(_filed(records))})
    if number % _FILE_EVERY == 0:
        insert_entries(connection, game_id, json.dumps(pending(connection, game_id)))
        connection.execute(_DELETE_PENDING, ours)


def pending(connection: Connection, game_id: str) -> dict[int, dict[str, str]]:
    """The actions that aren't filed yet, by number, each with its words under each term."""
    return {row.number: json.loads(row.filed) for row in connection.execute(_READ_PENDING, {"game_id": game_id})}


def pending_with(connection: Connection, game_id: str, sought: Sequence[tuple[str, str]]) -> list[int]:
    """The actions not filed yet that have each of these terms, with that text among its words."""
    return [
        number
        for number, filed in pending(connection, game_id).items()
        if all(key in filed and text in filed[key] for key, text in sought)
    ]


def remove(connection: Connection, game_id: str, filings: Iterable[Filing]) -> None:
    """Take these actions out of the index. The `filings` must be as they were when they were added."""
    keys = [(key, number) for number, records in filings for key in (_PENDING, *_filed(records))]
    if rows := [{"game_id": game_id, "term": key, "number": number} for key, number in keys]:
        connection.execute(_DELETE, rows)


@once
def _reaching(count: int) -> Executable:
    runs = (
        select(term.c.number).filter_by(game_id=bindparam("game"), term=bindparam(f"term{place}"))
        for place in range(count)
    )
    return select(*(run.order_by(term.c.number.desc()).offset(_SAMPLE).limit(1).scalar_subquery() for run in runs))


def reach(connection: Connection, game_id: str, keys: Sequence[str]) -> dict[str, int]:
    """A measure of how common each term is, for choosing the rarest.

    It is the number of the action that is 20 entries back under the term, or 0 if the term has fewer entries.
    """
    parameters = {f"term{place}": key for place, key in enumerate(keys)} | {"game": game_id}
    numbers = connection.execute(_reaching(len(keys)), parameters).one()
    return {key: number or 0 for key, number in zip(keys, numbers, strict=True)}


def index_all(connection: Connection) -> None:
    """File every game's actions, for a database from before there was an index."""
    for game_id in connection.scalars(select(action.c.game_id).distinct()).all():
        query = select(action.c.number, action.c.kind, action.c.event).filter_by(game_id=game_id)
        last = -1
        while batch := connection.execute(query.where(action.c.number > last).order_by("number").limit(1_000)).all():
            add(
                connection,
                game_id,
                [(number, adapter(EVENTS[kind]).validate_json(event)) for number, kind, event in batch],
            )
            last = batch[-1].number
