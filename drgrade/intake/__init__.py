"""Files, lists and DICOM tags become eyes. Nothing is guessed, and nothing is dropped without its name."""
