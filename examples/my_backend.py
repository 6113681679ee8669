"""A backend of one's own: plain recursion over the groups. From this folder:

    mines check expert.mine --backend sweep --backend my_backend:backend
    python my_backend.py

A component has `groups` of cells that are alike, and `clues` on the sums of some groups. Its tally
gives, for each number of mines, the solutions, and the mines that they put in each group.
"""

from math import comb, prod

from mines.solvers.backends import Count, check_backend


class Recursion:
    def count(self, component, deadline):
        sizes, tally = component.sizes(), {}
        for values in self.extend([], component, deadline):
            # j mines in a group of n cells stand for C(n, j) solutions.
            ways = prod(comb(size, value) for size, value in zip(sizes, values, strict=True))
            solutions, mines = tally.get(sum(values), Count(0, [0] * len(sizes)))
            mines = [old + ways * value for old, value in zip(mines, values, strict=True)]
            tally[sum(values)] = Count(solutions + ways, mines)
        return tally

    def extend(self, values, component, deadline):
        """Each way to give mines to the other groups, when the first ones have `values`."""
        deadline.check()  # raises when the time is up
        sizes = component.sizes()
        for clue in component.clues:
            placed = sum(values[group] for group in clue.groups if group < len(values))
            room = sum(sizes[group] for group in clue.groups if group >= len(values))
            if not placed <= clue.mine_count <= placed + room:
                return
        if len(values) == len(sizes):
            yield values
        else:
            for value in range(sizes[len(values)] + 1):
                yield from self.extend([*values, value], component, deadline)


backend = Recursion()

if __name__ == "__main__":
    check_backend(backend)
    print("It agrees with brute force.")
