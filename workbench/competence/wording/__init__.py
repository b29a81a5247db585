"""The one place where drafts become English."""
