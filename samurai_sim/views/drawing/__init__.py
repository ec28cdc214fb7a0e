"""What a picture shows, as plain data in table coordinates. Nothing here knows of Matplotlib or of a browser."""
