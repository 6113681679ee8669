"""The only code that calls the kernel: plain values go in, and plain values come out.

`counting`, `playing`, `studying` and `generating` ask the questions, and `fallback` says what
happens when the kernel gives up. Below them, `calls` supplies the workspaces, and `loader` turns
the shipped `kernel.bc` into machine code.
"""
