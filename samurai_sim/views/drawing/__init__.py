"""What a picture shows, as plain data with roles. Nothing here imports Matplotlib."""
