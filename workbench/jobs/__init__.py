"""Work that outlives the app: each job is a detached process whose state is in the store."""
