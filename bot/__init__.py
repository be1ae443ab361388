"""The Discord bot: its commands, cards and hosting. The game's rules are in `engine`."""
