"""DICOM in, coded results back: the service, its spool, and the objects that it writes."""
