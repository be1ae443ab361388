"""A game as one caller finds it. Every use case in a game starts from here."""

from copy import copy
from dataclasses import replace
from typing import Any, TypeVar

from engine.play import limits
from engine.play.caller import Caller, Person
from engine.play.receipt import Receipt
from engine.play.refusals import CannotPost
from engine.play.shared import publishing
from engine.play.shared.arrivals import place_arrivals
from engine.play.shared.seating import Seating
from engine.records.actions import Action, Move
from engine.records.base import Who, Words, new_id, parts
from engine.records.events import Event, Undo
from engine.records.rows import Character, Effect, FreeEffect, Immunity, Purse, Reserve, Scene, Seat, Session
from engine.records.secrecy import Reader
from engine.records.subjects import Shown
from engine.rules.names import clean, name_key
from engine.rules.refusals import BadInput, NotAllowed, NotNow
from engine.store import cards, log, revealing, threads
from engine.store.ledger import Ledger, RowChange

E = TypeVar("E", bound=Event)


def _is_own_business(change: RowChange) -> bool:
    is_new = change.before is None
    return isinstance(change.after, Purse | Reserve) or (
        is_new and isinstance(change.after, Effect | FreeEffect | Immunity)
    )


class Table(Seating):
    def __init__(self, ledger: Ledger, caller: Caller) -> None:
        super().__init__(ledger, caller)
        self.recorded: Action | None = None
        # Whether the recorded action may call for notices.
        self.untold = False
        # The texts that the caller has entered, for the check on hidden names and for the log's index.
        self.typed: list[Words] = []
        if me := self.me:
            self.ledger = ledger.read_by(Reader(me.id, me.gm))
        # Kept with the action, so that a GM who steps down can't undo their way back in.
        self._came_as_gm = self.is_gm

    @property
    def public(self) -> "Table":
        """The game without its secrets, for what the whole table will see, or a name that a player might give."""
        other = copy(self)
        other.ledger = self.ledger.public
        return other

    def require_gm(self, doing: str) -> None:
        if not self.is_gm:
            gms = ", ".join(seat.name for seat in self.gms)
            raise NotAllowed(f"Only the GM ({{}}) can {doing}.", gms)

    def require_control(self, character: Character) -> None:
        if not (self.is_gm or self.owns(character)):
            raise NotAllowed("Only {} or the GM can act for {}.", self.player(character).name, character.name)

    def require_same_session(self, number: int | None, what: str) -> Session:
        session = self.session
        if session is None or session.number != number:
            raise NotNow(f"That {what} belongs to a session that has ended, so nothing changed.")
        return session

    def sit(self, person: Person) -> Seat:
        """Someone's seat, under their current name. A seat alone is no part in the game, so undo leaves it."""
        name = clean(person.name)[:80] or "Someone"
        seat = self.seat_of(person.user_id)
        if seat is None:
            return self.ledger.add(Seat(new_id(), person.user_id, name, self.ledger.turn), logged=False)
        return seat if seat.name == name else self.ledger.update(replace(seat, name=name), logged=False)

    def words(self, typed: str, label: str, most: int) -> Words:
        """The caller's own text, ready to keep. All that users type comes in this way."""
        text = clean(typed)
        if not name_key(text):
            raise BadInput(f"The {label} is empty. Write a few words.")
        if len(text) > most:
            raise BadInput(f"The {label} has {{}} characters, and the limit is {most:,}.", len(text))
        self.typed.append(Words(text, self.sit(self.caller.person).id))
        return self.typed[-1]

    def any_words(self, typed: str | None, label: str, most: int) -> Words | None:
        return self.words(typed, label, most) if typed and name_key(typed) else None

    def record(
        self,
        event: E,
        owner: Character | None = None,
        *,
        publish: bool = False,
        private: bool = False,
        final: bool = False,
        undoes: Action | None = None,
        scene: Scene | None = None,
    ) -> Receipt[E]:
        """End a use case: log `event`, done for `owner`'s player, with every row that changed.

        The action is secret if any of those rows is, or if there are none, unless it is to be `publish`ed.
        A `private` action is for the caller alone, and a `final` one can't be undone.
        """
        caller = self.caller
        me = self.sit(caller.person)
        if (where := self.scenes) and not undoes:
            place_arrivals(where)
        scene = scene or self._scene_of(event, owner)
        if ceiling := self.ledger.passed_ceiling():
            raise limits.passed(ceiling.most, ceiling.what, "Make room, then undo it." if undoes else ceiling.remedy)
        if undoes:
            public, private = not undoes.secret, undoes.private
        else:
            public = not private and publishing.is_public(self.ledger, event, publish=publish)
        if public and not caller.may_post:
            raise CannotPost
        if public and self._came_as_gm:
            publishing.check_hidden_names(self.ledger, caller, self.typed)
        entry = Action(
            id=new_id(),
            number=self.ledger.turn,
            at=caller.at,
            session=scene.session if scene else None,
            scene=scene.number if scene else None,
            seat_id=me.id,
            for_seat_id=owner.seat_id if owner and not owner.npc and owner.seat_id != me.id else None,
            as_gm=self._came_as_gm,
            secret=not public,
            undo=Undo.NEVER if final else event.UNDO,
            undoes=undoes.id if undoes else None,
            moves=self._moves(),
            event=event,
            private=private,
            typed=self._typed_but_not_in(event),
        )
        # Being seen to come back would give a private action away.
        came_back = not private and self._bring_back(me)
        self.untold = came_back or self._may_concern_others(entry)
        log.append(self.ledger, entry, caller.interaction_id, caller.channel_id, untold=self.untold)
        revealing.name_the_revealed(self.ledger, entry)
        if caller.in_private_thread:
            threads.note_member(self.ledger, caller.channel_id, me.id)
        self.recorded = entry
        return self.receipt(entry)

    def _bring_back(self, me: Seat) -> bool:
        """Someone who acts is no longer away, unless the action itself made them so. Undo leaves them back."""
        seat = self.need(Seat, me.id)
        was_here = (
            isinstance(change.before, Seat) and change.before.id == me.id and not change.before.away
            for change in self.ledger.changes
        )
        if not seat.away or any(was_here):
            return False
        self.ledger.update(replace(seat, away=False), logged=False)
        cards.mark_missed(self.ledger, Shown.CONFLICT)
        return True

    def _may_concern_others(self, entry: Action) -> bool:
        """False only for a player's spend or gain that touches nobody else, which is most of what a game does."""
        if entry.as_gm or entry.undoes or self.ledger.relied_on:
            return True
        named = (self.ledger.peek(Character, who.id) for who in parts(entry.event, Who))
        return (
            not all(map(self.owns, named))
            or not all(map(_is_own_business, self.ledger.changes))
            or not self.ledger.changes
        )

    def _typed_but_not_in(self, event: Event) -> tuple[Words, ...]:
        told = {words.text for words in parts(event, Words)} if self.typed else set()
        return tuple(dict.fromkeys(words for words in self.typed if words.text not in told))

    def _scene_of(self, event: Event, owner: Character | None) -> Scene | None:
        """A player acts in their own scene, and the GM in that of the players concerned, if they share one."""
        where, me = self.scenes, self.me
        if not (where and where.split):
            return self.scene
        if me and not self._came_as_gm:
            return where.of(me.id)
        named = [owner] if owner else [self.ledger.peek(Character, who.id) for who in parts(event, Who)]
        scenes = {where.of(character.seat_id) for character in named if character and not character.npc}
        return scenes.pop() if len(scenes) == 1 else where.here

    def receipt(self, entry: Action) -> Receipt[Any]:
        who = getattr(entry.event, "who", None)
        character = self.ledger.peek(Character, who.id) if who else None
        return Receipt(entry, self.people, portrait=character.sheet.portrait if character and not character.npc else "")

    def _moves(self) -> tuple[Move, ...]:
        moves = []
        for change in self.ledger.changes:
            if isinstance(purse := change.versions[0], Purse):
                before, after = (row.twists if isinstance(row, Purse) else 0 for row in (change.before, change.after))
                bound = change.after.bound if isinstance(change.after, Purse) else 0
                moves.append(Move(purse.session, purse.seat_id, before, after, bound))
        return tuple(moves)
