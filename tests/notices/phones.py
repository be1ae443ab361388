"""Notices as their readers meet them."""

import re

ADAS = {"core_value": "Curiosity", "profession": "Researcher", "capability": "Cognitech"}
BOS = {"core_value": "Loyalty", "profession": "Soldier", "capability": "Biotech"}
OVER = "✓ This notice is over."


def said(table, notice):
    """Its words, with each mention as a name and without the link."""
    names = {str(user.id): user.name for user in table.env.backend.users.values()}
    return re.sub(r"<@(\d+)>", lambda found: f"@{names[found[1]]}", notice.text).replace(" Open", "")


def told(table, channel=None):
    return [said(table, notice) for notice in table.notices(channel)]
