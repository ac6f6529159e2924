"""Running the site: its processes, health and housekeeping."""
