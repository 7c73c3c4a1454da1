"""Judges from ground truth whether the right object was lifted.

A placeholder: graphvet checks where a program is, and never runs it.
"""
