"""The MCP server, over stdio: tool calls in, the service's replies out as structured results.

A tool's arguments are the HTTP body and its result is the HTTP reply. Bad input is a tool error
that says how to mend it. This package imports nothing heavy until `mcp` runs.
"""
