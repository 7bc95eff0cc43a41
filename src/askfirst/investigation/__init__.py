"""What the user did, and all that came before, in; the record of one turn out.

    move → reason → candidate slot → snapshot → assess → behaviour → one `deliver_ask` → record

`pipeline` has the steps that all turns share; `interview` and `open_cases` each pick their slot.
An investigation is a Problem and an append-only `History` of records. A record holds the question
whatever the gate says, with what to serve in its place; only the runtime decides which the user
gets. Nothing here writes anything.
"""
