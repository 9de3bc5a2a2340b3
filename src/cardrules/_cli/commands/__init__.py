"""One module for each subcommand, named after it.

A module's docstring is its help. It defines ``configure(parser)`` and ``run(options)``, which
returns the exit status. All are imported at start-up, so they import what is slow inside ``run``.
"""
