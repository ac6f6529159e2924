"""Trains the network that reads cartoons."""
