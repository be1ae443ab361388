"""Making or changing a sheet a step at a time, in private."""
