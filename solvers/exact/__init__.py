"""From a position to its `Analysis`, in exact integers. Start reading at `analysis.analyze`.

The method has one file for each step: `game/constraints.py` writes the clues as equations,
`reduce.py` splits them into components, `count.py` has a backend count each, and `combine.py`
turns the counts into probabilities. `proving.py` finds the proven cells without any count.
"""
