"""Plans the reach and the grasp.

A placeholder: graphvet checks where a program is, and never runs it.
"""
