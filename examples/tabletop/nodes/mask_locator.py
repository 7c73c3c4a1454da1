"""Estimates poses from segmentation and depth (L1).

A placeholder: graphvet checks where a program is, and never runs it.
"""
