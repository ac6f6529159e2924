"""What the workers do for a booth. Only they import this, since it loads the engine."""
