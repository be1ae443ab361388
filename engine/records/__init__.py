"""What a game keeps, as frozen dataclasses. Their class and field names are the stored and exported format."""
