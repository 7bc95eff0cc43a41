"""The HTTP API and the web page: JSON requests in, the service's replies out.

A request passes, in order: the log and metrics, the Host check, the rate limit, the token check
and the body limit. This package imports nothing heavy until `serve` runs.
"""
