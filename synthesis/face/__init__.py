"""Finding faces, and the regions of a sitter."""
