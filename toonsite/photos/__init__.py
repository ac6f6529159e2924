"""The only place that decodes, stores and serves an image file."""
