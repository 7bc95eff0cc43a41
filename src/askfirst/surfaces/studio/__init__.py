"""`askfirst studio`: a loopback page that follows one file of rules as its author saves it.

The interview in it is the public page's own, so its questions pass the same gate. Nothing is
stored, and the only thing ever written is an example that the author asks to keep.
"""
