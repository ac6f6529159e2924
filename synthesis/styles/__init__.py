"""Styles: learning them from examples, their files, and the starter set."""
