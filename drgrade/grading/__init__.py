"""Cases in, results out: the one path that every front end calls."""
