"""What both games stand on. Nothing here knows either game."""
