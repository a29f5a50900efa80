"""SQL storage, on SQLite or PostgreSQL. Each module holds the tables of one subject."""
