"""Trains the network that reviews the matte."""
