"""Receiving an interaction, running its use case and delivering the reply. Nothing here knows of any one feature."""
