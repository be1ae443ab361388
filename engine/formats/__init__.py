"""What users bring and take away: sheets as text and CSV, scores, a game as JSON."""
