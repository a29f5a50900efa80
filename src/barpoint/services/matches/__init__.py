"""Live matches. Every mode takes one path: validate, append, commit, then tell the pages."""
