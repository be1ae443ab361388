"""Notices: short plain messages that ping whoever is awaited, or had something done to them.

No use case sends one. An action is logged as untold, and the bot's sender then asks `_planning` what is owed.
"""
