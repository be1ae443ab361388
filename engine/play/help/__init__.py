"""What `/help` needs to know about the caller."""
