"""How long pictures are kept."""
