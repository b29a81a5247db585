"""Rating studies: designing, rating, reporting and deciding."""
