"""Writes what it is given to disk.

A placeholder: graphvet checks where a program is, and never runs it.
"""
