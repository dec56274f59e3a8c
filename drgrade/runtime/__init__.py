"""Write, load, speed up, pack and run a bundle."""
