"""Stored text: JSON and TOML, read within limits and written whole."""
