"""Plays the person in a dialogue task.

A placeholder: graphvet checks where a program is, and never runs it.
"""
