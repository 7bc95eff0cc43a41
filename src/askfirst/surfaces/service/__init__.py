"""What the HTTP and MCP servers share: request bodies in, JSON replies out.

Both servers make the same calls, so they cannot disagree. Nothing is kept between requests but
caches, and nothing in a request can open the gate or name a path.
"""
