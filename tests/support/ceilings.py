from engine.play import limits
from engine.records import conflicts, rows


def lower(monkeypatch, name, most):
    """Lower a ceiling on rows, or one of the other limits, for one test."""
    if ceiling := getattr(rows, name, None) or getattr(conflicts, name, None):
        monkeypatch.setattr(ceiling, "most", most)
    else:
        monkeypatch.setattr(limits, name, most)
