class ServeError(Exception):
    """The site cannot start or go on. The message names the cause and the remedy."""
