"""Going away and coming back, the pace and pings, nudges, and days in which nothing happens."""

from engine.play import games
from engine.play.board import away
from engine.play.conflicts import steps
from engine.records.conflicts import Conflict
from engine.records.rows import Game, Pace, Seat
from tests.campaign.checks import invariant
from tests.campaign.moves import move


@invariant
def the_settings_and_who_is_away_agree_with_the_model(w):
    game = w.rows(Game)[0]
    assert (game.pace is Pace.BY_POST, game.pings) == (w.model.by_post, w.model.pings)
    assert {w.user_of(seat) for seat in w.rows(Seat) if seat.away} == w.away


@move("away", "back", weight=1.5)
def go(w, where):
    leaving, seats = where == "away", {w.user_of(seat): seat for seat in w.rows(Seat) if seat.user_id}
    other = w.pick(sorted(seats), lambda user: (user in w.away) != leaving)
    user = w.pick([other, w.gm()[0]])
    plays = other in w.model.gms or other in w.model.active
    allowed = plays and (user == other or user in w.model.gms) and (other in w.away) != leaving
    use_case = away.set_away(leaving, "" if user == other else seats[other].id)
    if w.attempt(user, allowed, use_case, lambda m: 0):
        w.away = w.away | {other} if leaving else w.away - {other}
        w.deeds[-1].away_before = {other: not leaving}


@move()
def set_pace(w):
    pace = w.pick(Pace)
    w.attempt(*w.gm(), games.change_settings(pace=pace), lambda m: setattr(m, "by_post", pace is Pace.BY_POST))


@move()
def set_pings(w):
    pings = not w.model.pings or w.random.random() < 0.5
    w.attempt(*w.gm(), games.change_settings(pings=pings), lambda m: setattr(m, "pings", pings))


def nudge(w):
    """It is no action, so it has no undo and doesn't bring anyone back."""
    conflict = w.pick(row for row in w.rows(Conflict) if row.state == "open" and not row.secret)
    user = w.pick(sorted({*w.model.gms, *w.model.active}))
    w.story.append(f"{w.step}: {user} nudges")
    w.call(user, steps.nudge(conflict.id))
    w.game, w.last_actor = w.read(known=w.game.actions), user
    w.tally["nudge"] += 1


def a_day_passes(w):
    w.story.append(f"{w.step}: a day passes")
    w.days += 1
