"""All compiled code, and nothing else.

`jit` says how a function is compiled and cached, and `record` how its workspace is laid out.
A `Field` is what is known of a board; a `Counter` counts the layouts that fit it. The rest plays
games on those two. Kernels do not raise: where a limit is reached they return a `Status`.
"""
