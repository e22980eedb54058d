"""The activity in which the room labels messages and measures its own agreement."""
