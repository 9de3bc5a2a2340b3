"""Four more games for cardrules."""
