"""Labelled datasets in their publishers' layouts, read leniently; copies; splits."""
