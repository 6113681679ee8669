/** The shapes that modules share. The answers mirror `answers.py`. */

/** @typedef {[row: number, col: number]} Cell */
/** @typedef {{width: number, height: number, mineCount: number}} Size */

/**
 * @typedef {object} Position
 * @property {number} width
 * @property {number} height
 * @property {string} cells one symbol a cell, in row order: 0 to 8, ? or F
 * @property {number | null} mineCount
 * @property {string[]} cropped
 */

/**
 * A position as the API takes it.
 * @typedef {object} Question
 * @property {string[]} rows
 * @property {number | null} mine_count
 * @property {string[]} cropped
 * @property {boolean} [trust_flags]
 * @property {Cell[]} [uncertain] which may be open already, and so are never the move
 */

/**
 * @typedef {object} Status
 * @property {Record<string, string>} levels
 * @property {string[]} strategies
 * @property {number} max_side
 * @property {number} max_file_bytes
 */

/** @typedef {{action: string, choices: string[]}} Remedy */
/** @typedef {{cause: string, remedies: Remedy[]}} Notice */

/** @typedef {{uncertain: Cell[], description: string, notices: Notice[]}} Source */
/** @typedef {Question & Source & {trust_flags: boolean, density: number | null}} Reading */

/**
 * @typedef {object} Analysis
 * @property {string | null} layouts
 * @property {Cell[]} safe
 * @property {Cell[]} certain_mines
 * @property {Cell[]} wrong_flags
 * @property {(number | null)[][] | null} probabilities
 * @property {{notice: Notice, cells: Cell[]} | null} conflict
 * @property {Risk | null} best
 * @property {Notice} [notice] of a limit, which left only proven cells
 * @property {boolean} complete
 */

/** @typedef {{cell: Cell, probability: number}} Risk */
/** @typedef {Risk & {progress: number, win_chance: number | null}} Guess */

/**
 * @typedef {object} Advice
 * @property {Guess[]} guesses
 * @property {string | null} reason
 * @property {Cell[][]} fifty_fifties
 * @property {Cell[]} dead_cells
 */

/**
 * @typedef {object} Explanation
 * @property {Cell} cell
 * @property {boolean} mine
 * @property {Cell[]} clues
 * @property {Cell[]} uses
 * @property {boolean} uses_total
 * @property {string} text
 * @property {string} kind
 * @property {string | null} pattern
 * @property {number} step
 */

/** @typedef {{hint: Explanation, explanations: Explanation[]}} Proof */

/**
 * @typedef {object} Run
 * @property {string} backend
 * @property {string} status
 * @property {number} seconds
 * @property {{safe: number, certain_mines: number, complete: boolean} | null} proven
 */

/**
 * @typedef {object} Check
 * @property {boolean} agree
 * @property {boolean} complete
 * @property {Run[]} backends
 * @property {{seconds: number, cells: number, limit: string | null} | null} confirmation
 * @property {{text: string}[]} disagreements
 */

/**
 * @typedef {object} Click
 * @property {Cell} cell
 * @property {number} probability
 * @property {string} verdict
 * @property {string} action
 * @property {number | null} seconds
 * @property {boolean} hit_mine
 * @property {string} text
 * @property {Risk | null} best_guess
 * @property {Proof | null} safe_cell
 * @property {Proof | null} proof
 */

/**
 * @typedef {object} Review
 * @property {number} width
 * @property {number} height
 * @property {number} mine_count
 * @property {Cell[]} mine_cells
 * @property {"won" | "lost" | "unfinished"} outcome
 * @property {string} summary
 * @property {Click[]} clicks
 * @property {[row: number, col: number, symbol: string][][]} changes
 * @property {string[]} warnings
 */

/**
 * What each endpoint answers.
 * @typedef {object} Answers
 * @property {{is_game: boolean}} identify
 * @property {Reading} read
 * @property {Analysis} analyze
 * @property {{proof: Proof | null}} hint
 * @property {Advice} advise
 * @property {Check} check
 * @property {{cells: Cell[], warnings: string[]}} choose
 * @property {{mine_cells: Cell[]}} deal
 * @property {Review} review
 */

/**
 * Cells to draw in one way. The name is a class in `board.css`.
 * @typedef {[name: string, cells: Cell[]]} Mark
 */

/**
 * One of the page's three tabs.
 * @typedef {object} View
 * @property {() => void} enter
 * @property {() => void} leave
 * @property {(event: KeyboardEvent) => boolean} press whether the key meant something
 */

export {};
