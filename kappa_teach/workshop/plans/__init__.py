"""The two workshops by the clock, with their slides."""
