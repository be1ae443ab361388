"""Who is in which scene, and which scene lives in the caller's channel."""

from dataclasses import dataclass

from engine.records.rows import Character, Effect, Presence, Scene, Seat, Session
from engine.store.ledger import Ledger


@dataclass(frozen=True)
class RunningScenes:
    """Until the party splits, every answer is the main scene."""

    ledger: Ledger
    session: Session
    channel_id: int

    @property
    def main(self) -> Scene:
        return self._scene(self.session.scene)

    @property
    def away(self) -> dict[str, Presence]:
        """By seat."""
        return {row.seat_id: row for row in self.ledger.known(Presence) if row.session == self.session.number}

    @property
    def split(self) -> bool:
        return any(row.scene != self.session.scene for row in self.away.values())

    @property
    def running(self) -> list[Scene]:
        """The scenes that have a player with a character in them, oldest first; or else the main one."""
        numbers = {self.number_of(seat.id) for seat in self.ledger.known(Seat) if seat.active_id}
        return [self._scene(number) for number in sorted(numbers)] or [self.main]

    @property
    def living_here(self) -> list[Scene]:
        """Several, if the party has split within one channel."""
        return [scene for scene in self.running if scene.channel_id == self.channel_id] or [self.main]

    @property
    def here(self) -> Scene:
        return self.living_here[-1] if self.split else self.main

    def number_of(self, seat_id: str | None) -> int:
        row = self.ledger.peek(Presence, self.session.number, seat_id)
        return row.scene if row else self.session.scene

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

    def _scene(self, number: int) -> Scene:
        # A card can be redrawn while its game is half deleted.
        return self.ledger.get(Scene, self.session.number, number) or Scene(self.session.number, number)
