"""The climate controller of the greenhouse."""
