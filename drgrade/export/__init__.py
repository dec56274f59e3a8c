"""Build, quantise, pack and register a bundle."""
