"""Export, import, undo, search, erasure and secrecy work from what a record declares. These find any gap in that."""

from dataclasses import fields, is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Union, get_args, get_origin, get_type_hints

import pytest
from pydantic import AwareDatetime

from engine.formats.game import layout
from engine.records.actions import Action
from engine.records.base import Id, NameKey, OwnText, Snowflake, Words, field_names
from engine.records.kinds import EVENTS, STORED_KINDS
from engine.records.rows import Character, Seat
from engine.records.secrecy import referred_kind
from engine.store.tables import TABLES, metadata

# The tables that hold no kind of row, and what keeps each out of harm's way.
OTHER_TABLES = {
    "action": "the log, which is exported, searched and erased with the rows",
    "term": "the log's index, which an import fills and an erasure rewrites",
    "draft": "belongs to a user and to no game; it is downloaded and erased with their data",
    "card": "ids alone",
    "erasure": "ids alone",
    "notice": "ids alone",
    "thread_member": "ids alone",
    "warning": "ids alone",
    "warned_thread": "ids alone",
    "installation": "the host's, with nothing of any user",
}
# Users' text that isn't `Words`, and that erasure handles by name.
ERASED_BY_NAME = {(Seat, "name"), (Character, "name"), (Character, "name_key"), (Character, "sheet")}
NOT_TEXT = (int, bool, NoneType, Id, OwnText, Snowflake, AwareDatetime)
each_kind = pytest.mark.parametrize("kind", STORED_KINDS, ids=lambda kind: kind.__name__)


def uncovered(annotation, path):
    """The places inside a type that search and erasure wouldn't reach."""
    origin = get_origin(annotation)
    if annotation is Words or annotation is ... or annotation in NOT_TEXT:
        return []
    if origin in (tuple, Union, UnionType):
        return [place for inner in get_args(annotation) for place in uncovered(inner, path)]
    if origin is Annotated and annotation != NameKey:
        return uncovered(get_args(annotation)[0], path)
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return []
    if is_dataclass(annotation):
        hints = get_type_hints(annotation, include_extras=True)
        checked = [name for name in field_names(annotation) if (annotation, name) not in ERASED_BY_NAME]
        return [place for name in checked for place in uncovered(hints[name], f"{path}.{name}")]
    return [f"{path}: {annotation}"]


def test_every_table_holds_a_declared_row_or_is_accounted_for():
    others = set(metadata.tables) - {table.name for table in TABLES.values()}
    assert others == set(OTHER_TABLES), "declare a `Row` for a game's data, so that it is exported, undone and erased"


def test_every_text_is_words_or_our_own_and_every_collection_a_tuple():
    found = [place for kind in (*STORED_KINDS, *EVENTS.values(), Action) for place in uncovered(kind, kind.__name__)]
    assert found == [], "use `Words` for what users type, `Id` or `OwnText` for ours, and tuples for lists"


@pytest.mark.parametrize("annotation", [str, list[Words], tuple[str, ...], dict[Id, Words], str | None])
def test_that_check_finds_plain_text_and_lists(annotation):
    assert uncovered(annotation, "field")


@each_kind
def test_every_id_says_what_it_refers_to(kind):
    ids = {field.name for field in fields(kind) if field.type in (Id, Id | None)} - {"id"}
    assert ids - set(kind.REFERENCES) == set(), "list it in REFERENCES, or undo and import can't protect it"


@each_kind
def test_a_field_that_looks_like_a_secret_flag_is_declared_as_one(kind):
    flags = {field.name for field in fields(kind) if field.type is bool} & {"secret", "hidden", "private", "gm_only"}
    if kind.PUBLIC:
        assert flags - {kind.PUBLIC.unless} == set(), "declare it with `Public(unless=...)`"


@each_kind
def test_what_secrecy_depends_on_exists(kind):
    public, named = kind.PUBLIC, []
    if public:
        named += [(kind, flag) for flag in (public.unless, public.partly) if flag and flag is not True]
    if public and public.unless_its:
        named.append((referred_kind(kind, public.unless_its[0]), public.unless_its[1]))
    assert [(owner, flag) for owner, flag in named if get_type_hints(owner).get(flag) is not bool] == []


@each_kind
def test_a_kind_with_ids_of_its_own_has_a_ceiling_or_grows_only_with_the_log(kind):
    # An offer or an immunity lasts a session, and each takes an action of its own.
    exempt = kind.__name__ in ("Immunity", "Offer")
    assert kind.CEILINGS or kind.KEY != ("id",) or exempt, "declare a `Ceiling`, and add it to docs/reference.md"


def test_the_exports_version_lists_every_kind_of_row():
    listed = set(layout.SECTIONS_OF_VERSION[layout.VERSION])
    assert set(layout.SECTIONS) == listed, "older files lack this section: add a version in formats/game/layout.py"
