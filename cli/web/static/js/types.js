/** The HTTP API's shapes. Do not edit: tools/page_types.py writes this file. */

/** @typedef {[row: number, col: number]} Cell */

/**
 * @typedef {object} Advice
 * @property {1} format
 * @property {Guess[]} guesses
 * @property {string | null} reason
 * @property {Cell[][]} fifty_fifties
 * @property {Cell[]} dead_cells
 * @property {string[]} comparisons
 * @property {string | null} caveat
 * @property {string[]} cell_reasons
 * @property {Cell | null} safest
 */

/**
 * @typedef {object} AdviceQuestion
 * @property {number | null} [timeout]
 * @property {string[]} rows
 * @property {number | null} [mine_count]
 * @property {string[]} [cropped]
 * @property {boolean} [trust_flags]
 * @property {Cell[]} [uncertain]
 * @property {Cell[]} [cells]
 */

/**
 * @typedef {object} Analysis
 * @property {1} format
 * @property {string | null} backend
 * @property {number | null} density
 * @property {string | null} layouts
 * @property {Cell[]} safe
 * @property {Cell[]} certain_mines
 * @property {Cell[]} wrong_flags
 * @property {boolean} complete
 * @property {((number | null)[])[] | null} probabilities
 * @property {Move | null} best
 * @property {string | null} no_move
 * @property {Conflict | null} conflict
 * @property {number | null} seconds
 */

/**
 * @typedef {object} AnalysisQuestion
 * @property {number | null} [timeout]
 * @property {string[]} rows
 * @property {number | null} [mine_count]
 * @property {string[]} [cropped]
 * @property {boolean} [trust_flags]
 * @property {Cell[]} [uncertain]
 * @property {number | null} [density]
 * @property {string} [backend]
 */

/**
 * @typedef {object} AnswerQuestion
 * @property {number | null} [timeout]
 * @property {string[]} rows
 * @property {number | null} [mine_count]
 * @property {string[]} [cropped]
 * @property {Cell | null} [missed_mine]
 * @property {Cell} cell
 * @property {boolean} [mine]
 */

/**
 * @typedef {object} Boards
 * @property {1} format
 * @property {Layout[]} boards
 */

/**
 * @typedef {object} Check
 * @property {1} format
 * @property {boolean} agree
 * @property {boolean} complete
 * @property {Run[]} backends
 * @property {Confirmation | null} confirmation
 * @property {Disagreement[]} disagreements
 */

/**
 * @typedef {object} Choice
 * @property {1} format
 * @property {Cell[]} cells
 * @property {string[]} warnings
 */

/**
 * @typedef {object} ChoiceQuestion
 * @property {number | null} [timeout]
 * @property {string[]} rows
 * @property {number | null} [mine_count]
 * @property {string[]} [cropped]
 * @property {string} [strategy]
 */

/**
 * @typedef {object} Click
 * @property {Cell} cell
 * @property {number} probability
 * @property {boolean} safe_cell_existed
 * @property {string} verdict
 * @property {string} action
 * @property {number | null} seconds
 * @property {boolean} hit_mine
 * @property {string} label
 * @property {string} text
 * @property {string | null} chance_text
 * @property {Risk | null} best_guess
 * @property {Proof | null} safe_cell
 * @property {Proof | null} proof
 * @property {boolean} is_fifty_fifty
 * @property {boolean} is_mistake
 * @property {number | null} win_estimate
 * @property {boolean} is_exact
 * @property {Cell | null} recommended
 * @property {number | null} win_lost
 */

/**
 * @typedef {object} Component
 * @property {Cell[][]} groups
 * @property {Constraint[]} constraints
 */

/**
 * @typedef {object} Confirmation
 * @property {number} seconds
 * @property {number} cells
 * @property {string | null} limit
 */

/**
 * @typedef {object} Conflict
 * @property {string} message
 * @property {Notice} notice
 * @property {Cell[]} cells
 */

/**
 * @typedef {object} Constraint
 * @property {Cell} clue
 * @property {Cell[]} cells
 * @property {number} mine_count
 */

/**
 * @typedef {object} CostlyPlace
 * @property {Cell} cell
 * @property {number} step
 * @property {string} text
 */

/**
 * @typedef {object} CountQuestion
 * @property {number | null} [timeout]
 * @property {string[]} rows
 * @property {number | null} [mine_count]
 * @property {string[]} [cropped]
 * @property {boolean} [trust_flags]
 * @property {Cell[]} [uncertain]
 * @property {number | null} [density]
 */

/**
 * @typedef {object} Deal
 * @property {1} format
 * @property {number} width
 * @property {number} height
 * @property {Cell[]} mine_cells
 * @property {Cell} first_click
 * @property {number} seed
 * @property {number} three_bv
 * @property {Rating | null} rating
 */

/**
 * @typedef {object} DealQuestion
 * @property {number | null} [timeout]
 * @property {string} level
 * @property {Cell | "random"} first_click
 * @property {string} [rule]
 * @property {boolean} [no_guess]
 * @property {string | null} [difficulty]
 * @property {number} [hard_steps]
 * @property {boolean} [no_mine_total]
 * @property {string | null} [method]
 * @property {[number | null, number | null] | null} [three_bv]
 * @property {number | null} [seed]
 */

/**
 * @typedef {object} Disagreement
 * @property {[string, string]} backends
 * @property {Cell | null} cell
 * @property {[string, string]} values
 * @property {string} text
 */

/**
 * @typedef {object} Drill
 * @property {string} topic
 * @property {string[]} position
 * @property {number} mine_count
 * @property {string} prompt
 * @property {Window} window
 * @property {Cell[]} safe
 * @property {Cell[]} certain_mines
 * @property {Explanation[]} explanations
 * @property {Guess[]} guesses
 * @property {Cell | null} missed_mine
 */

/**
 * @typedef {object} Drills
 * @property {1} format
 * @property {Drill[]} drills
 * @property {Record<string, string>} topics
 */

/**
 * @typedef {object} DrillsQuestion
 * @property {number | null} [timeout]
 * @property {string | null} [topic]
 * @property {number} [count]
 * @property {number | null} [seed]
 * @property {string} [level]
 * @property {MistakeQuestion[] | null} [positions]
 */

/**
 * @typedef {object} EfficientClicks
 * @property {1} format
 * @property {[string, number, number][]} clicks
 * @property {string} text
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

/**
 * @typedef {object} Failure
 * @property {1} format
 * @property {Notice} notice
 * @property {string} error
 * @property {string} kind
 */

/**
 * @typedef {object} FlagsQuestion
 * @property {number | null} [timeout]
 * @property {string[]} rows
 * @property {number | null} [mine_count]
 * @property {string[]} [cropped]
 * @property {boolean} [trust_flags]
 * @property {Cell[]} [uncertain]
 */

/**
 * @typedef {object} Guess
 * @property {Cell} cell
 * @property {number} probability
 * @property {number} progress
 * @property {number | null} win_chance
 * @property {number | null} win_estimate
 * @property {Outcome[]} outcomes
 */

/**
 * @typedef {object} HabitSummary
 * @property {1} format
 * @property {number} games
 * @property {number} won
 * @property {Line[]} lines
 * @property {Missed[]} missed
 * @property {Spent[]} time
 */

/**
 * @typedef {object} Habits
 * @property {number} games
 * @property {number} won
 * @property {number} needless_guesses
 * @property {number} games_with_needless_guesses
 * @property {Record<string, number>} lost_by
 * @property {number | null} mistakes_per_game
 * @property {Missed[]} missed
 * @property {Spent[]} time
 * @property {number} clicks
 * @property {number} wasted_clicks
 */

/**
 * @typedef {object} HabitsQuestion
 * @property {number | null} [timeout]
 * @property {Habits[]} games
 */

/**
 * @typedef {object} Help
 * @property {1} format
 * @property {Tip[]} tips
 * @property {Cell | null} move
 * @property {Proof | null} proof
 */

/**
 * @typedef {object} Hint
 * @property {1} format
 * @property {Proof | null} proof
 */

/**
 * @typedef {object} HintQuestion
 * @property {number | null} [timeout]
 * @property {string[]} rows
 * @property {number | null} [mine_count]
 * @property {string[]} [cropped]
 * @property {boolean} [trust_flags]
 * @property {Cell[]} [uncertain]
 * @property {Cell | null} [cell]
 */

/**
 * @typedef {object} Identity
 * @property {1} format
 * @property {boolean} is_game
 */

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {Cell[]} mine_cells
 * @property {Cell} first_click
 */

/**
 * @typedef {object} Line
 * @property {string} label
 * @property {string} text
 */

/**
 * @typedef {object} Marking
 * @property {1} format
 * @property {boolean} is_right
 * @property {string} text
 * @property {Cell} move
 * @property {Proof | null} proof
 * @property {number | null} win_lost
 */

/**
 * @typedef {object} Missed
 * @property {string} pattern
 * @property {number} times
 * @property {number} games_lost
 * @property {string} topic
 */

/**
 * @typedef {object} MistakeQuestion
 * @property {number | null} [timeout]
 * @property {string[]} rows
 * @property {number | null} [mine_count]
 * @property {string[]} [cropped]
 * @property {Cell | null} [missed_mine]
 */

/**
 * @typedef {object} Model
 * @property {1} format
 * @property {Cell[]} variables
 * @property {Constraint[]} constraints
 * @property {Cell[]} settled_safe
 * @property {Cell[]} settled_mines
 * @property {Component[]} components
 */

/**
 * @typedef {object} Move
 * @property {Cell} cell
 * @property {number} probability
 */

/**
 * @typedef {object} Notice
 * @property {string} cause
 * @property {Remedy[]} remedies
 */

/**
 * @typedef {object} Outcome
 * @property {number} clue
 * @property {number} chance
 * @property {number} safe_cells
 * @property {number | null} next_risk
 * @property {boolean} fifty_fifty
 * @property {string} text
 */

/**
 * @typedef {object} Proof
 * @property {Explanation} hint
 * @property {Explanation[]} explanations
 */

/**
 * @typedef {object} ProvenCells
 * @property {number} safe
 * @property {number} certain_mines
 * @property {boolean} complete
 */

/**
 * @typedef {object} Rating
 * @property {1} format
 * @property {Cell} first_click
 * @property {number} three_bv
 * @property {boolean} no_guess
 * @property {string | null} difficulty
 * @property {string | null} hardest_proof
 * @property {Record<string, number>} steps
 * @property {number} cells_left
 * @property {number | null} zini
 */

/**
 * @typedef {object} RatingQuestion
 * @property {number | null} [timeout]
 * @property {number} width
 * @property {number} height
 * @property {Cell[]} mine_cells
 * @property {Cell | "random" | null} [first_click]
 * @property {string} [rule]
 * @property {number} [seed]
 */

/**
 * @typedef {object} Reading
 * @property {1} format
 * @property {string[]} rows
 * @property {number | null} mine_count
 * @property {string[]} cropped
 * @property {Cell[]} uncertain
 * @property {string} description
 * @property {string[]} warnings
 * @property {Notice[]} notices
 * @property {boolean} trust_flags
 * @property {number | null} density
 * @property {string | null} picture
 * @property {number | null} counted_total
 * @property {number | null} usual_total
 */

/**
 * @typedef {object} Remedy
 * @property {string} action
 * @property {string[]} choices
 */

/**
 * @typedef {object} Review
 * @property {1} format
 * @property {number} width
 * @property {number} height
 * @property {number} mine_count
 * @property {boolean} won
 * @property {string} outcome
 * @property {string} summary
 * @property {number} survival_chance
 * @property {Stats} stats
 * @property {UseCount[]} click_uses
 * @property {CostlyPlace[]} costly_places
 * @property {number | null} final_estimate
 * @property {Split | null} split
 * @property {string | null} caveat
 * @property {Click[]} clicks
 * @property {UsedClick[]} other_clicks
 * @property {Cell[]} mine_cells
 * @property {Habits} habits
 * @property {[number, number, string][][]} changes
 * @property {string[]} warnings
 */

/**
 * @typedef {object} Risk
 * @property {Cell} cell
 * @property {number} probability
 */

/**
 * @typedef {object} Run
 * @property {string} backend
 * @property {string} status
 * @property {number} seconds
 * @property {string | null} layouts
 * @property {ProvenCells | null} proven
 * @property {string | null} message
 */

/**
 * @typedef {object} Spent
 * @property {string} kind
 * @property {number} clicks
 * @property {number} seconds
 */

/**
 * @typedef {object} Split
 * @property {number} start
 * @property {number} mistakes
 * @property {number} luck
 */

/**
 * @typedef {object} Stats
 * @property {number} three_bv
 * @property {number} three_bv_solved
 * @property {number | null} seconds
 * @property {number} clicks
 * @property {number} left_clicks
 * @property {number} right_clicks
 * @property {number} chords
 * @property {number | null} three_bv_per_second
 * @property {number | null} ioe
 * @property {number | null} zini
 * @property {number} wasted_clicks
 */

/**
 * @typedef {object} Status
 * @property {1} format
 * @property {Record<string, string>} levels
 * @property {string[]} strategies
 * @property {string[]} backends
 * @property {Record<string, string>} missing_backends
 * @property {number} timeout
 * @property {number} max_side
 * @property {number} max_json_bytes
 * @property {number} max_file_bytes
 */

/**
 * @typedef {object} Tip
 * @property {string} label
 * @property {string} text
 * @property {Cell[]} cells
 */

/**
 * @typedef {object} UseCount
 * @property {string} use
 * @property {string} label
 * @property {number} clicks
 */

/**
 * @typedef {object} UsedClick
 * @property {string} action
 * @property {Cell | null} cell
 * @property {number | null} seconds
 * @property {number} step
 * @property {string} use
 */

/**
 * @typedef {object} Window
 * @property {number} top
 * @property {number} left
 * @property {number} height
 * @property {number} width
 */

/**
 * @typedef {object} Questions
 * @property {Blob} identify
 * @property {Blob} read
 * @property {Blob} boards
 * @property {AnalysisQuestion} analyze
 * @property {FlagsQuestion} model
 * @property {HintQuestion} hint
 * @property {AdviceQuestion} advise
 * @property {CountQuestion} check
 * @property {ChoiceQuestion} choose
 * @property {DealQuestion} deal
 * @property {RatingQuestion} rate
 * @property {Blob} review
 * @property {HabitsQuestion} habits
 * @property {DrillsQuestion} drills
 * @property {AnswerQuestion} answer
 * @property {CountQuestion} help
 * @property {CountQuestion} efficient
 */

/**
 * @typedef {object} Answers
 * @property {Identity} identify
 * @property {Reading} read
 * @property {Boards} boards
 * @property {Analysis} analyze
 * @property {Model} model
 * @property {Hint} hint
 * @property {Advice} advise
 * @property {Check} check
 * @property {Choice} choose
 * @property {Deal} deal
 * @property {Rating} rate
 * @property {Review} review
 * @property {HabitSummary} habits
 * @property {Drills} drills
 * @property {Marking} answer
 * @property {Help} help
 * @property {EfficientClicks} efficient
 */

export {};
