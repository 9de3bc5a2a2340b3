"""The games in other toolkits. Each adapter is a module of its own, behind an extra."""
