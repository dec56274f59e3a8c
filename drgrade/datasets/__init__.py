"""Folders and label files become cases; copies are found; cases are split."""
