"""Passes a reset on to the simulator, or refuses it.

A placeholder: graphvet checks where a program is, and never runs it.
"""
