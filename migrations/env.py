"""Run by `engine.store.migrate`, which supplies a connection that already holds the lock and the transaction."""

from alembic import context

from engine.store.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True)
context.run_migrations()
