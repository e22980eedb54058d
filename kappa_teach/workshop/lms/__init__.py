"""Exercises as questions for Moodle and Canvas."""
