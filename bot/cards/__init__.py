"""Pure functions: a result in, a message out."""
