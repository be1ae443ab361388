"""Who is in which scene, and which scene is played in the caller's channel."""

from dataclasses import dataclass

from engine.records.rows import Character, Effect, Presence, Scene, Seat, Session
from engine.store.ledger import Ledger


@dataclass(frozen=True)
class RunningScenes:
    """The scenes of a session that have players in them. Until the party splits, every answer is the main scene.

    Only players with a character count, so a scene is over as soon as its last one leaves, however they leave.
    """

    ledger: Ledger
    session: Session
    channel_id: int

    @property
    def away(self) -> dict[str, Presence]:
        """The stored places of those who are outside the session's own scene, by seat."""
        return {row.seat_id: row for row in self.ledger.known(Presence) if row.session == self.session.number}

    @property
    def places(self) -> dict[str, int]:
        """The number of the scene of each player who has a character, by seat."""
        return {seat.id: self.last_placed(seat.id) for seat in self.ledger.known(Seat) if seat.active_id}

    @property
    def _numbers(self) -> set[int]:
        """The scenes that have a player in them. While nobody is apart, that is known without loading the party."""
        return set(self.places.values()) if self.away else {self.session.scene}

    @property
    def split(self) -> bool:
        return len(self._numbers) > 1

    @property
    def main(self) -> Scene:
        """The only running scene or, in a split party, the one that the others split from. That one may be empty."""
        numbers = self._numbers
        return self._scene(numbers.pop() if len(numbers) == 1 else self.session.scene)

    @property
    def running(self) -> list[Scene]:
        """The scenes that have a player in them, oldest first. If nobody has a character, the main one."""
        return [self._scene(number) for number in sorted(self._numbers)] or [self.main]

    @property
    def living_here(self) -> list[Scene]:
        """The running scenes whose home is this channel, or else the main one."""
        return [scene for scene in self.running if scene.channel_id == self.channel_id] or [self.main]

    @property
    def here(self) -> Scene:
        return self.living_here[-1] if self.split else self.main

    def last_placed(self, seat_id: str | None) -> int:
        """The number of the scene where this seat was last put. If it has no character now, that scene may be over."""
        row = self.ledger.peek(Presence, self.session.number, seat_id)
        return row.scene if row else self.session.scene

    def number_of(self, seat_id: str | None) -> int:
        if not self.away:
            return self.session.scene
        seat = self.ledger.peek(Seat, seat_id)
        return self.last_placed(seat_id) if (seat and seat.active_id) or self.split else self.main.number

    def of(self, seat_id: str) -> Scene:
        return self._scene(self.number_of(seat_id))

    def has(self, scene: Scene, effect: Effect) -> bool:
        """An Effect goes where its player goes. Any other stays where it was made, for the next scene there."""
        on = self.ledger.peek(Character, effect.character_id)
        if on and not on.npc:
            return self.number_of(on.seat_id) == scene.number
        made_in = self.ledger.peek(Scene, effect.session, effect.scene)
        if made_in is None or made_in.session != scene.session or made_in == scene:
            return True
        return made_in not in self.running and made_in.channel_id in (None, scene.channel_id)

    def put(self, seat_id: str, number: int) -> None:
        """Store that this player is in this scene. No row is kept for one who is in the session's own."""
        old = self.ledger.peek(Presence, self.session.number, seat_id)
        new = Presence(session=self.session.number, seat_id=seat_id, scene=number)
        # Even if no row changes, an earlier move of theirs can't be undone under this one.
        self.ledger.rely_on(new)
        if number == self.session.scene:
            if old:
                self.ledger.remove(old)
        elif old is None:
            self.ledger.add(new)
        elif old != new:
            self.ledger.update(new)

    def _scene(self, number: int) -> Scene:
        # A card can be redrawn while its game is half deleted.
        return self.ledger.get(Scene, self.session.number, number) or Scene(self.session.number, number)
