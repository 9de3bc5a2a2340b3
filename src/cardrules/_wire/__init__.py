"""JSON format 1. Its fields are named here, apart from the private classes, which may change."""
