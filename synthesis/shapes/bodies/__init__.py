"""The small body under a big head, as a street caricaturist draws it. Start at `figure.py`.

A body's space has its origin at the middle of the neck, level with the chin, and the ground at `poses.GROUND`. A face
is about 100 tall in it. Every pose is designed with its gesture on the right, and may be mirrored.
"""
