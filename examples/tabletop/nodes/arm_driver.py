"""Drives a real arm.

A placeholder: graphvet checks where a program is, and never runs it.
"""
