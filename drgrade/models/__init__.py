"""Trained bundles: their manifests, and the engines that run them."""
