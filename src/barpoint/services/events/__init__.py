"""Events: entering and running them, and their results as files."""
