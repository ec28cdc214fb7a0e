"""The editor that the studio and the board share. It works in table coordinates, and knows no toolkit."""
