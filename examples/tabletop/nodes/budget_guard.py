"""Clamps each motion command to the limits of the robot.

A placeholder: graphvet checks where a program is, and never runs it.
"""
