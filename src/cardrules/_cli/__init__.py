"""The command line. It uses the library through public names only."""
