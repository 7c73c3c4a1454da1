"""Simulates an arm and some objects on a table.

A placeholder: graphvet checks where a program is, and never runs it.
"""
