"""The web server: routes, live matches and the built client."""
