"""Metrics, calibration, operating points and plots. No torch."""
