"""The draft: a clean flat drawing made from the photo alone, the same for every style."""
