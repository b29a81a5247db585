"""One client for language models: an endpoint, a local model or batch files. Nothing here knows the store."""
