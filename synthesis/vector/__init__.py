"""A flat drawing as curves in named groups, for SVG and PDF."""
