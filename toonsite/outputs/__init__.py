"""The files that people take away, for the site, the command line and Python alike. Nothing here needs Django."""
