"""What `mines solve` says about minesweepr's rules, whose cells have names but no places."""

from fractions import Fraction

from mines.cli.output import console, print_json, print_warnings, printable
from mines.cli.views.chances import large_number
from mines.game import InputError
from mines.game.formats.text.rules import Rules
from mines.game.wording import percent
from mines.solvers import analyze_constraints
from mines.solvers.exact.combine import Ratio
from mines.solvers.integers import decimal_string

_MOST_LISTED = 200


def solve_rules(rules: Rules, backend: str, timeout: float, as_json: bool) -> None:
    sums, total, others, density = rules
    if total is not None and others is None:
        raise InputError('with a mine total, the rules need "total_cells" too')
    found = analyze_constraints(sums, total, others or 0, backend, timeout, density=density)
    names = sorted({name for cells, _ in sums for name in cells})
    is_weighed = total is not None or density is not None
    warnings = [] if is_weighed else ['for probabilities, give "total_mines" and "total_cells"']
    print_warnings(warnings)
    chances = {name: found.probability(name) for name in names if is_weighed}
    safe, mines = ([n for n in names if n in cells] for cells in (found.safe, found.certain_mines))
    if as_json:
        other = found.other_probability
        fields = {
            "backend": backend,
            "mine_count": total,
            "layouts": None if found.layouts is None else decimal_string(found.layouts),
            "safe": safe,
            "certain_mines": mines,
            "probabilities": {n: _rounded(p) for n, p in chances.items()} if is_weighed else None,
            "other_probability": None if other is None else _rounded(other),
        }
        print_json(fields, warnings)
        return
    lines = [
        f"Read as: minesweepr's rules, {len(sums)} on {len(names)} cells",
        f"Safe: {' '.join(map(_shown, safe)) or 'none'}",
        f"Certain mines: {' '.join(map(_shown, mines)) or 'none'}",
    ]
    if found.layouts is not None:
        lines.append(f"Layouts: {large_number(found.layouts, 15, 4, 'about ')}")
    risks = sorted((chance, _shown(name)) for name, chance in chances.items() if 0 < chance < 1)
    lines += [f"{percent(chance):>7}  {name}" for chance, name in risks[:_MOST_LISTED]]
    if len(risks) > _MOST_LISTED:
        lines.append(f"and {len(risks) - _MOST_LISTED:,} more; --json lists all")
    if found.other_probability is not None:
        lines.append(f"{percent(found.other_probability):>7}  each of the {others} other cells")
    console().print("\n".join(lines))


def _rounded(chance: Fraction) -> float:
    return Ratio(chance.numerator, chance.denominator).rounded()


def _shown(name: str) -> str:
    """A name that could pass for two, or for a line of ours, is quoted."""
    return printable(name if name.split() == [name] else repr(name))
