"""The command line, the HTTP server with its web page, and the MCP server.

In: arguments, typed lines and requests. Out: the runtime's Turns, as text or JSON. A surface holds
no logic and no question wording, and only whoever starts the process can open the gate.
"""
