"""What shapes that are built, and not traced, have in common: where each bust goes, and the scene round it."""
