"""Matching sets: many people drawn alike, and taken away as one ZIP."""
