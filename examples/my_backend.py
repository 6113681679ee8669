"""A first solver of one's own: the textbook backtracker. From this folder, try:

python my_backend.py
mines solve beginner.mine --backend my_backend:backend
mines check expert.mine --backend dfs --backend my_backend:backend
"""

from mines.solvers.backends import check_backend, enumerator


def solutions(variables, constraints):
    """Yield each list of 0s and 1s in which every constraint's variables have its sum."""

    def can_be_met(values):
        for cells, mines in constraints:
            placed = sum(values[cell] for cell in cells if cell < len(values))
            unset = sum(cell >= len(values) for cell in cells)
            if not placed <= mines <= placed + unset:
                return False
        return True

    def extend(values):
        if not can_be_met(values):
            return
        if len(values) == variables:
            yield values
        else:
            yield from extend([*values, 0])
            yield from extend([*values, 1])

    return extend([])


backend = enumerator(solutions)

if __name__ == "__main__":
    check_backend(backend)
    print("It agrees with brute force.")
