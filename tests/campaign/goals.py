"""What the campaigns must have played before they count as a test, and how to bring about what is rare."""

from tests.campaign import chronicle, moves, upheavals, waiting_moves

# Moves that can succeed only after others that are rare too.
_PREREQUISITES = {
    "change_project": {"propose_project"},
    "clear_what_is_counted": {"count_effect", "count_the_world", "open_by_name"},
    "count_the_world": {"add_secret_effect", "open_by_name"},
    "describe": {"open_by_name", "resolve"},
    "drop_project abandon": {"propose_project", "time_project"},
    "drop_project decline": {"propose_project"},
    "drop_project withdraw": {"propose_project"},
    "edit_note": {"note public"},
    "end_secrecy joined by a player": {"create_npc", "open_secret_conflict"},
    "end_secrecy shown": {"create_npc", "open_secret_conflict"},
    "finish_project": {"propose_project", "time_project"},
    "give_first_scores": {"name_an_npc", "open_first_fight"},
    "go back": {"go away"},
    "leave": {"open_against anyone", "join"},
    "manage_plot resume": {"start_plot public", "manage_plot delay"},
    "next_round": {"open_by_name", "resolve"},
    "open_first_fight": {"name_an_npc"},
    "open_secret_conflict": {"create_npc"},
    "overrule": {"theme trivial"},
    "price_proposal": {"propose_plot"},
    "rehome": {"scene split"},
    "remove_gm": {"add_gm"},
    "remove_note": {"note public"},
    "resolve_secret_conflict": {"create_npc", "open_secret_conflict"},
    "retell": {"open_by_name", "resolve"},
    "reveal_note": {"note private"},
    "scene join": {"scene split"},
    "settle theme": {"open_cutscene"},
    "settle what is in place": {"open_cutscene", "add_effect"},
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
    "notice about a hidden NPC": {"create_npc", "open_by_name", "add_gm"},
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
