"""Runs: planning them, preparing their examples, queueing for a device, and watching them work."""
