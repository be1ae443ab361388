"""Prepared conflicts. The model needs nothing of one until it is opened, when it is a conflict like any other."""

from engine.play.conflicts import opening, prepared
from engine.play.conflicts.approaches import Picks
from engine.play.conflicts.options import Options, SideOptions
from engine.play.runner import query
from engine.records.prepared_conflicts import PreparedConflict
from tests.campaign.conflict_moves import admit, any_opponent
from tests.campaign.model import Thing, need
from tests.campaign.moves import move

party_here = query(lambda table: table.party_here)


def unmodelled(model):
    """Only GMs know of a prepared conflict, and no rule depends on one."""


@move()
def prepare(w):
    user = w.pick(sorted(w.model.gms))
    w.pick(w.look(party_here()))
    _, against = any_opponent(w, user, w.model.npcs())
    options = Options("party", Picks(), SideOptions(adjust=1), SideOptions(), w.text(user), against, preview=True)
    w.attempt(user, True, prepared.keep(w.call(user, opening.conflict(options)).to_keep), unmodelled)


@move()
def reword_prepared(w):
    (user, allowed), row = w.gm(), w.pick(w.rows(PreparedConflict))
    w.attempt(user, allowed, prepared.reword(row.id, w.text(user), "", w.text(user)), unmodelled)


@move()
def discard_prepared(w):
    (user, allowed), row = w.gm(), w.pick(w.rows(PreparedConflict))
    w.attempt(user, allowed, prepared.discard(row.id), unmodelled)


@move()
def open_prepared(w):
    (user, allowed), row, key = w.gm(), w.pick(w.rows(PreparedConflict)), w.step
    heroes = [w.key_of(character.id) for character in w.look(party_here())]
    npcs = {w.key_of(fighter.who.id) for fighter in row.opponents.fighters} & set(w.model.npcs())

    def rule(m):
        m.in_session()
        need(heroes, "nobody is here")
        m.conflicts[key] = Thing(open=True, opener=user, members=set(), escalated={})
        for member in (*heroes, *npcs):
            admit(m, key, member)

    w.attempt(user, allowed, prepared.open_prepared(row.id), rule)
