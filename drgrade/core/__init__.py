"""The values that cross folder borders: eyes, labels, findings and decisions."""
