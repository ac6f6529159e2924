"""Uploading a photo, choosing options, and the drawing jobs."""
