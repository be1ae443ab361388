"""Whom the game is waiting for, worked out from the model and the stored rows, and not by the code that is tested."""

from dataclasses import dataclass

from engine.play.conflicts import steps
from engine.records.conflicts import Conflict
from engine.records.rows import Character, Offer, Peril, Plot
from engine.records.rows.projects import Project

GM = None


@dataclass(frozen=True)
class Asked:
    """One user is asked for one thing. If its player is `absent`, the user is a GM who is asked in their place."""

    user: int
    need: str
    thing_id: str
    absent: int | None = None


def everyone(w):
    found = set()
    for player, need, thing_id in (*_in_session(w), *_in_conflicts(w), *_for_the_gm(w)):
        if player is GM or not _is_here(w, player):
            found |= {Asked(gm, need, thing_id, absent=player) for gm in w.model.gms}
        else:
            found.add(Asked(player, need, thing_id))
    return found


def _is_here(w, player):
    """An erased player's character can still be in a conflict."""
    return player is GM or (player in w.users and player not in w.away)


def _in_session(w):
    model = w.model

    def waits(one, hero):
        return one.open and model.running and one.session == model.session and not model.cast[hero].gone

    for key, offer in model.offers.items():
        if waits(offer, offer.hero):
            yield model.cast[offer.hero].owner, "answer", w.ids[Offer, key]
    for (key, hero), peril in model.perils.items():
        if waits(peril, hero):
            yield model.cast[hero].owner, "escape", w.ids[Peril, key]


def _for_the_gm(w):
    """A notice is public, so a hidden Plot has none."""
    for key, plot in w.model.plots.items():
        if plot.state == "proposed":
            yield GM, "price", w.ids[Plot, key]
        if plot.state == "complete" and not (plot.concluded or plot.hidden):
            yield GM, "outcome", w.ids[Plot, key]
    for key, project in w.model.projects.items():
        if project.state == "proposed":
            yield GM, "time", w.ids[Project, key]


def _in_conflicts(w):
    for conflict in w.rows(Conflict):
        if conflict.state == "open" and not conflict.secret:
            for player, need in _in_conflict(w, conflict) or [(GM, "resolve")]:
                yield player, need, conflict.id


def _in_conflict(w, conflict):
    """Approaches and new goals come first. Then players are asked to be ready by post, or to agree among themselves."""
    heroes = {w.ids[Character, key]: one.owner for key, one in w.model.cast.items() if not one.npc}
    players = {one: heroes.get(one.character_id, GM) for one in conflict.participants}
    here = [one for one in conflict.participants if _is_here(w, players[one])]
    first = [(players[one], "goal") for one in here if one.clashed and one.goal is None]
    for unready in (one for one in conflict.participants if not one.ready):
        team = [one for one in here if one.team and unready.team and one.side == unready.side]
        first += [(players[one], "approach") for one in team or [unready]]
    if first:
        return first
    fighting = [one for one in conflict.participants if not one.helper]
    if w.model.by_post:
        accepted = _view(w, conflict).accepted if any(one.accepted for one in fighting) else ()
        considering = [one for one in fighting if one in here and one.id not in accepted]
        asked = [players[one] for one in considering if players[one] is not GM]
        return [] if set(asked) <= set(w.model.gms) else [(player, "ready") for player in asked]
    if GM in players.values():
        return []
    agreed = _view(w, conflict).agreed if any(one.agreed for one in fighting) else ()
    undecided = [one for one in fighting if one.id not in agreed]
    return [(players[one], "resolve") for one in undecided] if set(undecided) <= set(here) else []


def _view(w, conflict):
    """Only the card can say whether the stakes are still those that someone said yes to."""
    return w.look(steps.show(conflict.id))
