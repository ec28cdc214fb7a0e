"""What a picture shows, as plain data in table coordinates. It knows no result, and no Matplotlib."""
