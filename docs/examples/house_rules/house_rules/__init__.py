"""Three house rules for cardrules."""
