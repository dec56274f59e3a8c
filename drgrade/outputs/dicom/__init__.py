"""A study's result as DICOM objects. These need the `pacs` extra."""
