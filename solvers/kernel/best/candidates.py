"""Choosing the guesses to look ahead from. Each round keeps fewer of them, and looks further."""

from typing import Annotated

from mines.solvers.kernel.best.evaluation import Evaluation
from mines.solvers.kernel.best.features import F, Features, effective_safety, surroundings
from mines.solvers.kernel.best.hazards import Hazards
from mines.solvers.kernel.best.lookahead import MAX_DEPTH, Lookahead, worth_of
from mines.solvers.kernel.best.prospects import ProgressTable, promise, prospects, rough_promise
from mines.solvers.kernel.best.regions import Regions
from mines.solvers.kernel.counting.count import risk_of
from mines.solvers.kernel.counting.counter import Counter
from mines.solvers.kernel.counting.field import UNKNOWN, Field, cell_limit
from mines.solvers.kernel.runtime.bits import word
from mines.solvers.kernel.runtime.workspace import Floats, Words, Workspace

MAX_CANDIDATES = 32
_TIE = 1e-6  # scores closer than this differ only by the network's rounding
_MOST_REFINEMENT = 1.1  # `promise` is at most this many times `rough_promise`
_LARGE_REGION, _POCKET_SHARE = 40, 0.25


class Candidates(Workspace):
    regions: Regions
    hazards: Hazards
    progress_table: ProgressTable
    features: Features
    evaluation: Evaluation
    lookahead: Lookahead

    width: Annotated[Words, MAX_DEPTH]  # how many are looked at to each depth; 0 ends the search
    window: Annotated[Floats, MAX_DEPTH]  # the fraction of the best score needed at each depth
    work_budget: int  # no deeper round starts once this many cells have been looked at

    candidate_count: int
    candidate: Annotated[Words, MAX_CANDIDATES]  # best first
    safety: Annotated[Floats, MAX_CANDIDATES]
    score: Annotated[Floats, MAX_CANDIDATES]  # at the depth that it was last looked at


def list_candidates(field: Field, counter: Counter, work: Candidates) -> None:
    """Take the most promising guesses of the position just evaluated."""
    largest = 0.0
    for region in range(work.regions.region_count):
        largest = max(largest, work.features.rows[region, F.SIZE])
    # While a large region is left, do not guess in a small one: the total may yet settle it.
    least_size = largest * _POCKET_SHARE if largest > _LARGE_REGION else 0.0
    work.candidate_count = 0
    far_seen = 0  # bit n: a far cell that lies on n sides of the board is listed
    for cell in range(cell_limit(field)):
        if field.state[cell] != UNKNOWN:
            continue
        if work.features.rows[work.regions.region[cell], F.SIZE] < least_size:
            continue
        risk, benefit = risk_of(field, counter, cell), work.hazards.benefit[cell]
        if not work.regions.is_near[cell]:
            if far_seen >> work.regions.borders[cell] & 1:
                continue
            far_seen |= 1 << work.regions.borders[cell]
            benefit = 0.0
        safety = effective_safety(risk, benefit)
        outside, in_corner = surroundings(field, counter, cell)[2], work.regions.borders[cell] == 2
        rough = rough_promise(safety, outside, field.clue_mask[cell] != 0, in_corner)
        if work.candidate_count and rough * _MOST_REFINEMENT < work.score[0] * work.window[0]:
            continue
        seen = prospects(field, counter, work.progress_table, cell)
        score = promise(rough, -field.need[cell], seen)
        if not _is_repeat(field, work, cell, score):
            slot = min(work.candidate_count, work.width[0])
            work.candidate[slot], work.safety[slot], work.score[slot] = cell, 1 - risk, score
            _move_up(work, slot)
            work.candidate_count = min(work.candidate_count + 1, work.width[0])


def _is_repeat(field: Field, work: Candidates, cell: int, score: float) -> bool:
    """Whether a cell just like this one, with nothing known anywhere near it, is listed."""
    for slot in range(work.candidate_count):
        same = abs(work.score[slot] - score) < 1e-12
        if same and _is_alone(field, cell) and _is_alone(field, work.candidate[slot]):
            return bool(work.regions.region[cell] == work.regions.region[work.candidate[slot]])
    return False


def _is_alone(field: Field, cell: int) -> bool:
    for k in range(8):
        near = cell + field.steps[k]
        if field.state[near] == UNKNOWN and (field.clue_mask[near] or field.need[near]):
            return False
    return bool(field.clue_mask[cell] == 0 and field.need[cell] == 0)


def _move_up(work: Candidates, slot: int) -> None:
    """Sort one candidate in among those before it. Ties stay in row order."""
    cell, safety, score = work.candidate[slot], work.safety[slot], work.score[slot]
    while slot:
        lead = (score - work.score[slot - 1]) / max(abs(score), 1e-300)
        if lead < -_TIE or (lead <= _TIE and cell > work.candidate[slot - 1]):
            break
        work.candidate[slot], work.safety[slot] = work.candidate[slot - 1], work.safety[slot - 1]
        work.score[slot] = work.score[slot - 1]
        slot -= 1
    work.candidate[slot], work.safety[slot], work.score[slot] = cell, safety, score


def rank_candidates(field: Field, counter: Counter, work: Candidates) -> None:
    """Put the candidates in order by looking ahead. Overwrites the count."""
    log_layouts, contenders = counter.log_layouts, work.candidate_count
    work.evaluation.work_done = 0
    for depth in range(MAX_DEPTH):
        contenders = min(contenders, word(work.width[depth]))
        while contenders > 1 and work.score[contenders - 1] < work.score[0] * work.window[depth]:
            contenders -= 1
        if depth == 0:
            work.candidate_count = contenders
        elif contenders < 2 or work.score[0] <= 0 or work.evaluation.work_done > work.work_budget:
            return
        for slot in range(contenders):
            cell, safety = work.candidate[slot], work.safety[slot]
            worth = worth_of(field, counter, work.lookahead, cell, safety, log_layouts, depth + 1)
            # A dead cell's clue is known already, so it ranks below every other guess.
            work.score[slot] = safety - 1 if work.lookahead.is_dead else worth
            _move_up(work, slot)
