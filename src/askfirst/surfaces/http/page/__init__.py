"""The web page: plain forms, rendered on the server, which work without JavaScript.

Every question has an address, so the browser's Back works. Every link is relative, so the page
works under any path prefix. Questions come only from the runtime, through its gate; the page's own
wording is the gettext domain `page`.
"""
