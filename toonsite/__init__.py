"""The site and the command line around the drawing engine."""
