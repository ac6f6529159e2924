"""Draws the examples of the starter styles and trains on them. Nothing here runs when a photo is drawn."""
