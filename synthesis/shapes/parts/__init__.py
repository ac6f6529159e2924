"""Cartoons that are put together from an artist's own parts, on a head with the sitter's shape, hair and glasses.

Lengths are in the artist's space (kit.py), where a head is about 100 across.
"""
