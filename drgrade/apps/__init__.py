"""What users start: the command, the bundles' jobs and the PACS service."""
