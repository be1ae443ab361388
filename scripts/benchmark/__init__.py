"""Times the bot's real process over the loopback Discord, beside the least that a bot can do. Linux only."""
