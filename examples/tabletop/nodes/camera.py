"""A real overhead camera.

A placeholder: graphvet checks where a program is, and never runs it.
"""
