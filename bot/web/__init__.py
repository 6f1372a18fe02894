"""The touch board: a page, and the server that keeps it in step with the stored games.

The page sends commands over a WebSocket, one at a time. The server answers each, and sends a whole
new scene whenever what the page shows has changed.
"""
