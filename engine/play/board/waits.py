"""Everything that a game is waiting for. The board, **Me** and the notices all read this."""

from collections.abc import Sequence
from dataclasses import replace

from engine.play import plots
from engine.play.board import links
from engine.play.conflicts.waits import in_conflicts
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.play.shared.waits import Need, Wait
from engine.records.conflicts import Conflict
from engine.records.rows import Fate, Offer, Peril
from engine.records.rows.projects import Project, ProjectState
from engine.records.subjects import Shown, Subject
from engine.store import counts


def count_ahead(table: Table) -> None:
    """Call this first. Most kinds of wait are rare, and one statement finds which of them need no looking for."""
    counts.count_ahead(table.ledger, table.session.number if table.session else 0)


def in_game(table: Table, conflicts: Sequence[Conflict], *, linked: bool = True) -> list[Wait]:
    """The waits in this session's cutscenes and offers, these conflicts, Plots and Projects, most pressing first."""
    found = [
        *_in_session(table),
        *in_conflicts(table, conflicts),
        *_in_plots(table),
        *_in_projects(table),
    ]
    live = links.live_cards(table, {wait.subject for wait in found}) if linked else {}
    # A Plot's only card is its proposal, which has nothing to answer once the Plot is complete.
    return [wait if wait.need is Need.OUTCOME else replace(wait, card=live.get(wait.subject)) for wait in found]


def _in_session(table: Table) -> list[Wait]:
    session = table.session
    if session is None:
        return []
    perils = table.ledger.find(Peril, session=session.number, fate=Fate.IN_PERIL)
    offers = table.ledger.find(Offer, session=session.number, open=True)
    named = naming.loaded(table, [row.character_id for rows in (perils, offers) for row in rows])
    playing = {key: character for key, character in named.items() if not character.npc and not character.retired}
    found = []
    for peril in perils:
        if victim := playing.get(peril.character_id):
            subject = Subject(Shown.CUTSCENE, peril.cutscene_id)
            found.append(
                Wait(
                    Need.SAVE,
                    subject,
                    seat_id=victim.seat_id,
                    who=victim.who,
                    part=victim.id,
                    about=(peril.hazard,),
                    peril=peril,
                )
            )
    for offer in offers:
        if victim := playing.get(offer.character_id):
            subject = Subject(Shown.OFFER, offer.id)
            found.append(
                Wait(
                    Need.ANSWER,
                    subject,
                    seat_id=victim.seat_id,
                    who=victim.who,
                    part=victim.id,
                    about=(offer.description,),
                    offer=offer,
                )
            )
    return found


def _in_plots(table: Table) -> list[Wait]:
    return [
        Wait(need, Subject(Shown.PLOT, plot.id), seat_id=None, who=None, part="", about=(plot.name,))
        for need, waiting in ((Need.PRICE, plots.proposed(table)), (Need.OUTCOME, plots.unanswered(table)))
        for plot in waiting
    ]


def _in_projects(table: Table) -> list[Wait]:
    return [
        Wait(Need.TIME, Subject(Shown.PROJECT, project.id), seat_id=None, who=None, part="", about=(project.name,))
        for project in table.ledger.find(Project, state=ProjectState.PROPOSED)
    ]
