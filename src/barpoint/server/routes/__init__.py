"""HTTP routes. Each module's `router` is found automatically and mounted under /api."""
