"""Use cases: who may do it, which rule applies, and what changes."""
