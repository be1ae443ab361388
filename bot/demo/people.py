"""The demo's game: its GM, its players' sheets and its NPCs. All of them are our own invention."""

GAME = "The Silent Relay"
SESSION = "Dead Air"
PAST_CHANNEL = "sessions-1-2"
THREAD = "the-relay"
GM = "Gina"
# The newcomer has no character, so that a visitor can try making one.
NEWCOMER = "Sam"

PLAYERS = {
    "Priya": """\
Name: Ines Calloway
Capabilities: Biotech 2, Cognitech 3, Metatech 4, Nanotech 3, Stringtech 1
Core Values: Self-Preservation 4, Truth 4, Mercy 3, Ambition 2
Professions: Locality 2, Legal 3, Media 2, Spy 1
Themes: Intrigue (Old Favours), Empathy (Confessions), Magnetism (Unlikely Allies)
Notes: An inspector who has never closed a file early.
""",
    "Tom": """\
Name: Brannoch
Capabilities: Biotech 4, Cognitech 2, Metatech 1, Nanotech 3, Stringtech 4
Core Values: Self-Preservation 4, Loyalty 4, Duty 3, Quiet 2
Professions: Locality 2, Soldier 3, Crisis Control 2, Explorer 1
Themes: Action (Last Stands), Terror (Empty Corridors), Romance (Letters Home)
Notes: Has outlived three armies and misses none of them.
""",
    "Mei": """\
Name: Juniper Oke
Capabilities: Biotech 2, Cognitech 2, Metatech 2, Nanotech 2, Stringtech 1
Core Values: Self-Preservation 4, Curiosity 5, Family 3, Thrift 1
Professions: Locality 2, Engineer 3, Researcher 2, Criminal 1
Themes: Comprehension (Broken Machines), Wonder (Deep Signals), Action (Narrow Escapes)
Notes: No implants, one good spanner.
""",
}

CAST = """\
Name: Harbourmaster Quill
Capabilities: Biotech 2, Cognitech 3, Metatech 3, Nanotech 2, Stringtech 2
Core Values: Self-Preservation 4, Order 3, Reputation 4
Professions: Politics 2, Legal 2
Faction: Port Authority
Wants: A quiet retirement
Notes: Signed the order that shut the relay down.

Name: Dock Wardens
Capabilities: Biotech 3, Cognitech 2, Metatech 2, Nanotech 2, Stringtech 3
Core Values: Self-Preservation 4, Duty 2
Professions: Police 2, Soldier 1
Faction: Port Authority

Name: Captain Marrow
Capabilities: Biotech 4, Cognitech 3, Metatech 2, Nanotech 3, Stringtech 4
Core Values: Self-Preservation 4, Profit 4
Professions: Criminal 3, Explorer 2
Faction: The Salvagers
Wants: The relay's core, in one piece

Name: Old Pell

Name: The Understudy
Capabilities: Cognitech 5, Metatech 4, Nanotech 4, Stringtech 2
Core Values: Self-Preservation 4, Secrecy 4
Professions: Spy 3, Media 2
Hidden: yes
Notes: A copy of the relay's keeper, who believes that it is the original.
"""
