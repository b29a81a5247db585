"""Background jobs and their logs."""
