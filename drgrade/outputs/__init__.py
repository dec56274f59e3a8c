"""Decisions in words and pictures. Nothing here runs a model or holds a rule."""
