"""Colour: correcting the light of a photo, and mapping a draft to a style."""
