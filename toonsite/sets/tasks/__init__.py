"""What the workers do for a set. Only they import this, since it loads the engine."""
