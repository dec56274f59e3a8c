"""What is kept of a job: its results folder, and its MLflow run."""
