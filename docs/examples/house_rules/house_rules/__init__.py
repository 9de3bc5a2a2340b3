"""House rules for cardrules."""
