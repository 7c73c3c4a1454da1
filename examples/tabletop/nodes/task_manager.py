"""Turns a goal, or what a person says, into a request to pick something.

A placeholder: graphvet checks where a program is, and never runs it.
"""
