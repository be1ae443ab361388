"""Moves that tests of several features make."""


def spend(person, level="minor", description="A clue", theme="Wonder", **options):
    return person.does("theme", theme=theme, description=description, level=level, **options)
