"""The source of all compiled code, and nothing else.

It is typed Python that is never run as such: `tools/build_kernel.py` compiles every function that
an `@entry` reaches, and `mines.solvers.compiled` runs the result. A kernel neither allocates nor
raises. Its memory is a `Workspace`, and where a limit is reached it returns a `Status`.
"""
