"""Putting players in the right scene when an action changes which characters they play."""

from engine.play.shared.running_scenes import RunningScenes
from engine.records.rows import Character, LeftBehind, Seat


def place_arrivals(where: RunningScenes) -> None:
    """Every action ends with this, so no use case that adds, switches or hands over a character has to know of scenes.

    A character who is handed over stays in their scene, and a player who had no character joins the others.
    """
    ledger, session = where.ledger, where.session.number
    handed_over = _handed_over(where)
    arrivals = _arrivals(where)
    for seat, was_playing in arrivals:
        left = ledger.get(LeftBehind, session, seat.active_id)
        if left:
            ledger.remove(left)
            number = left.scene
        elif seat.active_id in handed_over:
            number = handed_over[seat.active_id]
        elif was_playing:
            continue
        else:
            number = _scene_for_newcomer(where, seat)
        where.put(seat.id, number)
        if number != where.session.scene:
            ledger.rely_on(where.of(seat.id))
    played = {seat.active_id for seat, _ in arrivals}
    for character_id, number in handed_over.items():
        character = ledger.peek(Character, character_id)
        apart = character and character_id not in played and where.last_placed(character.seat_id) != number
        if apart and not ledger.get(LeftBehind, session, character_id):
            ledger.add(LeftBehind(session=session, character_id=character_id, scene=number))


def _handed_over(where: RunningScenes) -> dict[str, int]:
    """The characters that this action took from one player and gave to another, each with the giver's scene."""
    found = {}
    for change in where.ledger.changes:
        old, new = change.before, change.after
        if not (isinstance(old, Character) and isinstance(new, Character)):
            continue
        if old.seat_id != new.seat_id and not (old.npc or old.retired):
            found[new.id] = where.last_placed(old.seat_id)
    return found


def _arrivals(where: RunningScenes) -> list[tuple[Seat, bool]]:
    """The seats that this action gave another character to play, each with whether it had one before."""
    return [
        (change.after, change.before.active_id is not None)
        for change in where.ledger.changes
        if isinstance(change.before, Seat)
        and isinstance(change.after, Seat)
        and change.after.active_id not in (None, change.before.active_id)
    ]


def _scene_for_newcomer(where: RunningScenes, seat: Seat) -> int:
    """Of the scenes with other players in them: the one played here, their own last, the main one, or the newest."""
    others = {number for seat_id, number in where.places.items() if seat_id != seat.id}
    here = [scene.number for scene in reversed(where.running) if scene.channel_id == where.channel_id]
    own = where.last_placed(seat.id)
    preferred = (number for number in (*here, own, where.session.scene) if number in others)
    return next(preferred, max(others, default=own))
