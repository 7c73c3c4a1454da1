"""Starts an episode, and the next one when a verdict comes.

A placeholder: graphvet checks where a program is, and never runs it.
"""
