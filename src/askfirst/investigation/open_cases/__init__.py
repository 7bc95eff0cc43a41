"""Open cases: investigations with no rules, whose graph is built from notes.

    notes → graph → next unknown → snapshot → assess → behaviour → one `deliver_ask` → record

The latest snapshot is the whole state, so a case resumes without reading any words again. Nothing
is proven, so no turn is ever ANSWERED.
"""
