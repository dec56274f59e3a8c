"""Read a photograph, find its retinal field, normalise it and judge its quality. No torch."""
