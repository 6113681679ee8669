"""A `Field` is what is known of a board, and a `Counter` counts the layouts that fit it.

Start reading at `count`. It has `sweep` count each component, and `combine` join those counts.
"""
