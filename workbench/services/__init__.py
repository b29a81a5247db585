"""What a user can do. Each service joins stages to the store, and a long one yields its progress."""
