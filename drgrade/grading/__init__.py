"""Run the models on an eye, and decide."""
