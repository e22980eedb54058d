"""For teachers. Each folder has one job; the files beside them serve several."""
