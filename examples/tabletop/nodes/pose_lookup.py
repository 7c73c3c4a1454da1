"""Picks the requested object out of a list of poses (L0).

A placeholder: graphvet checks where a program is, and never runs it.
"""
