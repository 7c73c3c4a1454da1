"""The graphvet command. This package only starts it, and has no API."""
