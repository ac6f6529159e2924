class JobError(Exception):
    """A job cannot be done. The message names the cause and the remedy, and can be shown to a user."""


class WithdrawnError(Exception):
    """The job was deleted, cancelled, queued again or handed to another worker while this one worked on it."""
