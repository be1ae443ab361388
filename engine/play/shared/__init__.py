"""What use cases share. Nothing here opens a transaction, or imports a use case."""
