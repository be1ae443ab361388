"""An interaction's way in and out. It knows no feature."""
