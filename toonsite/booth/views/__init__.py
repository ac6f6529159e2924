"""The pages of an event: its host's, its booth's, its guests' and its wall."""
