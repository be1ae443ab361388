"""Invented characters."""

from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "formats" / "sheets"
ADA = (SAMPLES / "ada.txt").read_text("utf-8")
CAST = (SAMPLES / "cast.txt").read_text("utf-8")
SHIP = (SAMPLES / "every-field.txt").read_text("utf-8")


def sheet(name, capabilities="Biotech 2, Cognitech 2, Metatech 2, Stringtech 2", more=""):
    """Tech 1, Import 9 and Reserve 1, unless changed."""
    return (
        f"Name: {name}\nCapabilities: {capabilities}\n"
        "Core Values: Self-Preservation 4, Loyalty 4, Thrift 2, Wit 1\nProfessions: Locality 2, Soldier 3\n"
        f"Themes: Action (Brawls), Romance (Letters), Terror (Silence)\n{more}"
    )


def npc(name, capabilities="Metatech 4", values="Order 3", professions="Police 2", more=""):
    return f"Name: {name}\nCapabilities: {capabilities}\nCore Values: {values}\nProfessions: {professions}\n{more}\n"
