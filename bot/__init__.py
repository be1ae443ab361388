"""Discord, and nothing of the rules."""
