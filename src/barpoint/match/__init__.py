"""A live match as pure values: its log, the state that the log leads to, the referee, the clock."""
