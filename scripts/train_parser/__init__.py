"""Trains the face parser. See docs/parser.md."""
