"""For teachers. Each folder has one job; `paper` and `saving` serve several of them."""
