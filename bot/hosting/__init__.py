"""Running the bot as a program: start-up, logs, signals and upkeep."""
