"""Trains the network that sees glasses. See docs/glasses.md."""
