"""Running a service as a detached process, with its state in the store, so that it outlives the app."""
