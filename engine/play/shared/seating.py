"""Who is at the table, which characters they play, and in which session and scene."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from engine.play.caller import Caller
from engine.play.refusals import Gone
from engine.play.shared.running_scenes import RunningScenes
from engine.records.base import Row
from engine.records.rows import Character, Game, Scene, Seat, Session
from engine.rules.refusals import NotNow
from engine.store.ledger import Ledger

R = TypeVar("R", bound=Row)


def _in_order(seats: Iterable[Seat]) -> list[Seat]:
    return sorted(seats, key=lambda seat: (seat.turn, seat.name))


def _in_play(characters: Iterable[Character]) -> list[Character]:
    return sorted((one for one in characters if not one.npc and not one.retired), key=lambda one: one.name_key)


class Seating:
    """The part of a `Table` that only looks."""

    def __init__(self, ledger: Ledger, caller: Caller) -> None:
        self.ledger = ledger
        self.caller = caller

    @property
    def game(self) -> Game:
        return next(iter(self.ledger.known(Game)))

    @property
    def session(self) -> Session | None:
        return next((session for session in self.ledger.known(Session) if session.ended_at is None), None)

    @property
    def scenes(self) -> RunningScenes | None:
        session = self.session
        return RunningScenes(self.ledger, session, self.caller.channel_id) if session else None

    @property
    def scene(self) -> Scene | None:
        """The one that lives here, or else the main one."""
        where = self.scenes
        return where.here if where else None

    @property
    def seats(self) -> list[Seat]:
        """Everyone. This, `characters` and `party` load the whole party, which most commands can do without."""
        return _in_order(self.ledger.known(Seat))

    @property
    def gms(self) -> list[Seat]:
        self.ledger.keep_all(self.ledger.party.gms_and_absent())
        return _in_order(seat for seat in self.ledger.at_hand(Seat) if seat.gm)

    @property
    def absent(self) -> list[Seat]:
        self.ledger.keep_all(self.ledger.party.gms_and_absent())
        return _in_order(seat for seat in self.ledger.at_hand(Seat) if seat.absent)

    @property
    def me(self) -> Seat | None:
        user_id = self.caller.person.user_id
        return next((seat for seat in self.ledger.at_hand(Seat) if seat.user_id == user_id), None)

    @property
    def is_gm(self) -> bool:
        me = self.me
        return bool(me and me.gm)

    @property
    def characters(self) -> list[Character]:
        """The players' characters, but for the retired."""
        return _in_play(self.ledger.with_secrets.known(Character))

    @property
    def party(self) -> list[Character]:
        """Each player's active character."""
        return self._active_among(self.characters)

    def first_of_party(self, most: int | None) -> list[Character]:
        """The same as `party[:most]`, without loading the rest."""
        if most is None:
            return self.party
        self.ledger.keep_all(self.ledger.party.first(most))
        return self._active_among(self.characters_at_hand)[:most]

    @property
    def characters_at_hand(self) -> list[Character]:
        """Those of `characters` that are loaded. The caller's own always are."""
        return _in_play(self.ledger.with_secrets.at_hand(Character))

    def _active_among(self, characters: list[Character]) -> list[Character]:
        active_ids = {seat.active_id for seat in self.ledger.at_hand(Seat)}
        return [character for character in characters if character.id in active_ids]

    @property
    def party_here(self) -> list[Character]:
        """What the word `party` means in this channel. It leaves out whoever is away."""
        scene = self.scene
        here = (self.in_scene(scene) if scene else []) or self.party
        return [character for character in here if not self.player(character).away]

    @property
    def active(self) -> Character | None:
        me = self.me
        return self.ledger.peek(Character, me.active_id) if me else None

    def in_scene(self, scene: Scene) -> list[Character]:
        where = self.require_scenes()
        return [character for character in self.party if where.number_of(character.seat_id) == scene.number]

    def seated_at(self, seat_ids: Collection[str]) -> list[Seat]:
        self.ledger.load_party(seat_ids)
        return _in_order(seat for seat in self.ledger.at_hand(Seat) if seat.id in seat_ids)

    def seat_of(self, user_id: int) -> Seat | None:
        if user_id == self.caller.person.user_id:
            return self.me
        return next((seat for seat in self.ledger.known(Seat) if seat.user_id == user_id), None)

    def player(self, character: Character) -> Seat:
        return self.need(Seat, character.seat_id)

    def owns(self, character: Character | None) -> bool:
        me = self.me
        return bool(me and character and not character.npc and character.seat_id == me.id)

    def need(self, kind: type[R], *key: object) -> R:
        """The row that a button or form refers to."""
        row = self.ledger.get(kind, *key)
        if row is None:
            raise Gone("Effect" if kind.__name__ == "Effect" else kind.__name__.lower())
        return row

    @property
    def people(self) -> dict[str, str]:
        return self.ledger.party.names | {seat.id: seat.name for seat in self.ledger.at_hand(Seat)}

    def require_session(self) -> Session:
        session = self.session
        if session is None:
            raise NotNow(
                "No session is running, so nothing can be spent or gained. The GM starts one with `/session start`."
            )
        return session

    def require_scenes(self) -> RunningScenes:
        return RunningScenes(self.ledger, self.require_session(), self.caller.channel_id)
