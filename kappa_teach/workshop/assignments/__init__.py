"""Homework: a sheet for each student, and marking what they hand in."""
