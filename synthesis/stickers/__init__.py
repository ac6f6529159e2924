"""A pack of stickers of one person."""
