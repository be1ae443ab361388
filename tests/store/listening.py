from contextlib import contextmanager

from sqlalchemy import Engine, event


@contextmanager
def listening(name, listener):
    """To one of SQLAlchemy's events, on every engine."""
    event.listen(Engine, name, listener)
    try:
        yield
    finally:
        event.remove(Engine, name, listener)
