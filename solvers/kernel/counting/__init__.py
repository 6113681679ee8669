"""A `Field` is what is known of a board, and a `Ledger` counts the layouts that fit it."""
