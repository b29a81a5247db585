"""What the app and the commands do with a rating study: each joins the store to the `study` stage."""
