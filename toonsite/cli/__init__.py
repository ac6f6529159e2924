"""The `toonsite` command: one module for each subcommand."""
