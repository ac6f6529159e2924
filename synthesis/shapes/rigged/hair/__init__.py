"""Hair is built afresh within the sitter's own outline (outline.py), as one of a few cuts (cut.py).

Each cut is a set of overlapping locks (locks.py, falling.py, short.py). form.py puts them together, and marks.py and
curls.py draw them.
"""
