"""What the campaigns must have played before they count as a test, and how to bring about what is rare."""

from tests.campaign import chronicle, moves, upheavals, waiting_moves

# Moves that can succeed only after others that are rare too.
_PREREQUISITES = {
    "clear_what_is_counted": {"count_effect", "count_the_world", "open_by_name"},
    "count_the_world": {"add_secret_effect", "open_by_name"},
    "edit_note": {"note public"},
    "end_secrecy joined by a player": {"create_npc", "open_secret_conflict"},
    "end_secrecy shown": {"create_npc", "open_secret_conflict"},
    "give_first_scores": {"name_an_npc", "open_first_fight"},
    "open_first_fight": {"name_an_npc"},
    "open_secret_conflict": {"create_npc"},
    "remove_note": {"note public"},
    "resolve_secret_conflict": {"create_npc", "open_secret_conflict"},
    "reveal_note": {"note private"},
    "team as one": {"add_opponent"},
    "team only help": {"add_opponent", "join"},
    "team split": {"add_opponent", "team as one"},
}
# What must happen besides each move and its undo, and the moves that lead to it.
_HAPPENINGS = {
    "refused": set(),
    "undo out of order": set(),
    "import": set(),
    "erasure": set(),
    "chronicle": set(),
    "between sessions in the chronicle": {"session end", "let_time_pass", "note public"},
}
# These need the bot's background work, which takes most of a campaign's time.
IN_THE_BACKGROUND = {
    "live cards checked": set(),
    "kill, and play on": set(),
    "kill before sending": set(),
    "kill after sending": set(),
    "nudge": {"open_against anyone"},
    "reminder": {"set_pace", "offer_bad_luck"},
    "notice of someone away": {"go away", "offer_bad_luck"},
    "notice approach": {"open_against a player"},
    "notice goal": {"open_by_name", "referee clash"},
    "notice ready": {"set_pace", "open_by_name"},
    "notice resolve": {"set_pace", "open_by_name"},
    "notice answer": {"offer_bad_luck"},
    "notice escape": {"open_cutscene"},
    "notice price": {"propose_plot"},
    "notice outcome": {"start_plot public", "pay_into_plot"},
    "notice time": {"propose_project"},
}
_UPHEAVALS = {
    "undo out of order": upheavals.undo_any_receipt,
    "import": upheavals.move_house,
    "erasure": upheavals.erase,
    "chronicle": chronicle.write_the_chronicle,
    "between sessions in the chronicle": chronicle.write_the_chronicle,
    "nudge": waiting_moves.nudge,
    "reminder": waiting_moves.a_day_passes,
}


def still_wanted(tally):
    unplayed = {name for name in moves.MOVES if not tally[name if name in upheavals.NEVER_UNDONE else f"undo {name}"]}
    return unplayed | {name for name in (*_HAPPENINGS, *IN_THE_BACKGROUND) if not tally[name]}


def moves_towards(wanted):
    leads = _PREREQUISITES | _HAPPENINGS | IN_THE_BACKGROUND
    return set(wanted).union(*(leads.get(name, ()) for name in wanted))


def upheavals_towards(wanted):
    return [upheaval for name, upheaval in _UPHEAVALS.items() if name in wanted]
