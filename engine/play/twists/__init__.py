"""Spending and earning Twists and Reserve: Themes, Complications, Plot Immunity and gifts."""
