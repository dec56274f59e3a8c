"""Results as CSV, JSON and HTML."""
