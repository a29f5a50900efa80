"""Long work, as rows that any process can pick up. docs/jobs.md describes it."""
