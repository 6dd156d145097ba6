"""The largest inputs that are accepted. docs/limits.md lists them for users."""

WORD_LIST_BYTES = 150_000_000  # file sizes count after decompression
FILE_BYTES = 10_000_000
FILE_LINES = 250_000
GRID_CHARACTERS = 200_000  # with what is around it, unless its rows are numbered
SETTINGS_BYTES = 1_000_000  # rule, leave, value and term files
LEAVE_TABLE_BYTES, LEAVE_TABLE_ROWS = 100_000_000, 4_000_000  # a .klv2 or CSV
GRAPH_PREFIXES = 20_000_000  # in a .kwg or .klv2: the entries, and all their beginnings
CHECKPOINT_BYTES = 500_000_000
LINE_BYTES = 100_000  # one position in a stream, which may itself be endless
SCREENSHOT_BYTES, SCREENSHOT_PIXELS = 30_000_000, 40_000_000
SQUARE_PIXELS = 14  # the least that a screenshot's squares may be wide
DOUBTS = 25  # in one screenshot

BOARD_SIDE = 50
PLAIN_SQUARES = 2_000_000
PICTURE_SIDE = 200
RACK_SIZE = 20
PLAYERS = 20
SCORELESS_TURNS = 100
LAST_TURNS = 10  # for each player
LETTERS = 100
TILE_COUNT = 1_000
POINTS = 10_000  # a tile's value, or the bonus
LEAVE_WORTH = 1_000_000  # in a table

TOP = 100_000
PLAYS = 1_000_000  # in one answer
JOBS = 256
PRE_ENDGAME_BAG, PRE_ENDGAME_SECONDS = 6, 60  # the time is for two or more in the bag, by default
BRIEF_SECONDS = 10  # the same, where `simulate` hands over to that search
PLAYOUT_RACK = 12  # the largest rack that is simulated
CANDIDATES, PLIES, ROLLOUTS = 500, 100, 10_000_000
TERM_CHECK_SECONDS = 2  # spent on checking a user's term, in all, by one process
REVIEW_SECONDS = 10  # for each search of the end, unless another limit is given
USUAL_CANDIDATES, USUAL_PLIES, USUAL_ROLLOUTS = 15, 2, 5_000
FEWEST_MEGABYTES, USUAL_MEGABYTES, MEGABYTES = 16, 224, 262_144  # for the endgame search
GAMES = 10_000_000
COMPARED = 20  # objectives in a round robin
PLAN_TURNS = 8
PUZZLES, PUZZLE_TRIES = 500, 2_000  # in one call; and positions tried in vain, one after another
SHEET_TURNS, WRONG_SCORES, RECOUNT_SECONDS = 200, 6, 60  # the last, unless another limit is given
TRIALS = 1_000  # settings of the weights that are tuned
EXPRESSION_LENGTH = 2_000
EXPRESSION_DEPTH = 100
FUNCTION_DEPTH = 10  # abs, min, max and conditions as numbers, inside one another
NUMBER_DIGITS = 12  # significant ones; a longer number is rounded
WEIGHT = 10**12
WEIGHT_DIGITS = 100  # once an expression's weights are scaled to whole numbers
WHOLE_BOARD_WORDS = 200_000
EXACT = 2**50  # a term's value. Bounds are floats, whose whole numbers are exact well past this

# For the page.
REQUEST_BYTES = 5_000_000  # but for a word list
GAME_BYTES, GAME_EVENTS = 1_000_000, 1_000  # one game
KEPT_GAMES, ADDED_LISTS = 500, 50
CHANGED_WORDS = 1_000  # banned and allowed in one game
NAME_LENGTH = 100
LISTED_PLAYS, LISTED_WORDS = 500, 500
SEARCHES, LONG_SEARCHES = 16, 4  # at once
LONG_SECONDS, SEARCH_SECONDS = 1, 600  # after which a search is long; and is stopped
OPPONENT_SECONDS = 3  # for a turn of the strongest opponent
PLAYS_BETWEEN_SCREENSHOTS, GAMES_MATCHED = 4, 30  # the second counts the latest kept games
