"""Turning the kernel's source into LLVM bitcode.

`sources` finds what there is to compile, `lowering` has Numba compile one function, and `linking`
joins the functions and optimises them together. Only `lowering` needs Numba.
"""
