"""What the parts of a sheet mean, in a line each. These are our own words for newcomers, not the book's."""

CAPABILITY_MEANINGS = {
    "Biotech": "body and health",
    "Cognitech": "thought and learning",
    "Metatech": "people and societies",
    "Nanotech": "senses and making things",
    "Stringtech": "energy and weapons",
}
# Each with a descriptor that might narrow it.
THEME_MEANINGS = {
    "Action": ("you pull off feats", "Parkour"),
    "Comprehension": ("you work things out", "Intuitive"),
    "Empathy": ("people confide in you", "Bad News"),
    "Intrigue": ("secrets reach you", "Political"),
    "Magnetism": ("people follow you", "Fame"),
    "Romance": ("love finds you", "Hopeless"),
    "Terror": ("dread surrounds you", "Conspiracies"),
    "Wonder": ("you meet with awe", "Scenic Vistas"),
}
# The unusual half of each pair, with the usual one.
NEUROFORM_MEANINGS = {
    "Static": ("a mind without a neural mesh", "Dynamic"),
    "Dataform": ("a mind that runs as data, not in a body", "Physical"),
    "Multiple": ("a group mind", "Single"),
    "Parasitic": ("a mind that depends on a host", "Autonomous"),
    "Slaved": ("a mind under another's control", "Sovereign"),
}
CORE_VALUE_MEANINGS = {
    0: "no longer believes in it",
    1: "is half convinced",
    2: "argues for it",
    3: "acts for it",
    4: "suffers for it",
    5: "would die for it",
}
