"""Lets the simulator step when every participant has finished its turn.

A placeholder: graphvet checks where a program is, and never runs it.
"""
