"""Estimates a pose from colour and depth (L2).

A placeholder: graphvet checks where a program is, and never runs it.
"""
