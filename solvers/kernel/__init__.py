"""The source of all compiled code, and nothing else.

It is typed Python, but Python never runs it: `tools/build_kernel.py` compiles every function that
an `@entry` reaches, and `mines.solvers.compiled` runs the result. Compiled code cannot allocate
memory or raise an error. So it keeps its data in a `Workspace`, and reports a limit by returning a
`Status`. A parameter named `work` is the workspace that its own module declares.
"""
