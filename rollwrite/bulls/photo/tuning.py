"""Every tuned value of the reader of pictures, by stage. A comment gives each one's unit.

A step is the distance between two posts. A correlation runs from -1 to 1. Darkness is the share of
the light that a mark absorbs. Millimetres are on the paper.
"""

# Decoding.
LENGTHS = (1400, 2800)  # pixels: a picture is read at 1 to 2 times the first, or else the second
SHORTEST_PICTURE = 500  # pixels along one that could show a sheet

# The search's effort, in units of about one field's fit. Each page that is located renews it.
EFFORT = 46
SCAN_EFFORT = 7  # to look over the picture for one size of post
CODE_EFFORT = 6  # to look for a field from a QR code, or for a code from a field

# Outlines: rows of blobs that meet at a corner.
BLOB_SIZES = (0.0029, 0.0018, 0.0047, 0.0011)  # shares of the picture's length, the likeliest first
FAINTEST_BLOB = 0.012  # the Hessian's response
MOST_BLOBS = 3500
MOST_ROWS = 400
SPACINGS = (6.5, 17.0)  # blob sizes between two blobs of a row
ALIKE_BLOBS = 0.25  # the weaker one's share of the stronger
CLEAR_BETWEEN = 0.55  # the share of the weaker blob that the paper between two may have
EVEN_ROW = 0.13  # steps by which a row's next blob may be off
SQUARE_CORNER = 0.85  # the sine of its angle
UNEQUAL_SIDES = 0.45  # the logarithm of the ratio of their steps
CORNER_GAPS = (0.35, 3.5)  # steps from a corner to the first blob of a side
SNAP = 0.17  # steps from a post to its blob
LEAST_OUTLINE = 0.6  # the share of its posts and numbers that have a blob
MOST_MISSES = 7  # corners in a row that give no field
MOST_LATER_MISSES = 3  # the same once a page is located

# Posts: the exact fit of a field.
FLATTEST_VIEW = 0.4  # the ratio of a field's least and greatest scale
NEAR_REACH, MIDDLE_REACH, WIDE_REACH = 3, 7, 12  # 24ths of a step by which a guess may be off
CODE_REACH = 9  # the same, for a guess from a QR code
PASSES = 6
POST_FOUND = 0.36  # correlation
NEXT_NUMBER = 0.04  # correlation by which a neighbour's number may fit better than a post's own
CONVERGED = 2.5  # 24ths of a step
MISSING_POST = 0.3  # its number's share of the usual contrast
HIDDEN_NUMBERS, LEAST_NUMBERS, CLEAR_NUMBERS = 0.32, 0.4, 0.55  # mean correlations
MIRROR_RIVAL = 0.03  # correlation within which a field is fitted both as it is and mirrored
OUTLINE_NUMBERS = 0.55  # the same, before an outline's fit
SURE_FIELD = 0.7  # the same, from which a field is surely one
CLEAR_PRINT = 0.75  # the correlation of a sign or a number that is surely right
LEAST_POSTS, MOST_POSTS, ALL_POSTS = 0.6, 0.77, 0.9  # shares that were found
LONGEST_GAP = 2.6  # steps from a post to one that was found
WEAK_SIDE = (0.54, 0.64)  # shares of the best side's correlations: of numbers, and of posts
USUAL_STRAIN, MOST_STRAIN = 0.14, 0.24  # steps, or slope. Folded paper at a slant has up to 0.2
COARSE_SCALES = (0.85, 0.92, 1, 1.08, 1.17)  # ratios
COARSE_SLANTS = (-0.08, 0, 0.08)  # slopes
LEAST_COARSE_MATCH = 0.16  # correlation
COARSE_RIVAL = 0.8  # the share of the best correlation that makes another place worth a try
MOST_COARSE_GUESSES = 2

# Pages: the fields and hammers of a layout.
NAME_FOUND = 0.45  # the correlation of one field's name
CLEAR_NAME = 0.8  # the same. Names have one shape of badge, so all correlate well with a clear one
NAME_RIVAL, CLEAR_NAME_RIVAL = 0.12, 0.035  # correlations by which another may fit better
OFF_PLACE = 0.3  # steps from its predicted place, from which a field's name is checked
NAMES_MATCH = 0.65  # the mean correlation from which fields belong to a layout
HAMMERS_FOUND, SURE_HAMMERS = 0.45, 0.68  # correlations
SAME_FIELD = 1.2  # steps from where a layout has it
PLACE_SHOWN = 1.75  # fields in their places, with this one, from which its name is not needed
LAYOUT_RIVAL = 0.6  # fields by which a layout may explain fewer than another, and still be tried
SURE_ANCHORS = 2  # fields from which a layout is guessed without waiting for more
MOST_LABELS = 3  # layouts of nearby codes that are tried for one field

# Naming a sheet.
CODE_NEAR = 0.8  # its own widths from its place on a page
CODE_SURROUNDINGS = 190  # millimetres round a field
CODE_PLACES = 5  # that are tried there
CODE_INK = 0.14  # the darkness all over a possible code. Simulated ones had 0.25 or more
FINDER_FOUND, SURE_CODE = 0.42, 0.68  # correlations of a code's finder patterns
FOOT_WORD, FOOT_NAME = 0.6, 0.87  # correlations of the word `game`, and of each part of the name
FOOT_BARE = 0.3  # the share of its ink that the paper after it may have
ICON_THERE, POST_THERE = 0.42, 0.75  # shares of a post's darkness

# Other sheets in the picture.
HIDDEN_SHEET = 0.25  # the share of its fields under another, from which a sheet only peeks out
PAPER_MARGIN = 8  # millimetres round a sheet's print, in which no other sheet's field can lie
EDGE_DEPTH = 18  # millimetres of a sheet's print that are looked for beyond it
EDGE_REACH = 120  # millimetres beyond it
PAPER_SHADE = 0.4  # the logarithm by which the lower sheet's paper may be darker
PALEST_EDGE = 0.5  # the share of the boldest stroke along an edge that must show beyond it
EDGE_TURNS = (-8, -5.3, -2.7, 0, 2.7, 5.3, 8)  # degrees
SAME_EDGE = 0.72  # correlation. Simulated piles had 0.75 or more, and tablecloths up to 0.7
ROOM = 0.38  # sheets' widths round a point that must be free, for a further one to lie there
FIELD_ROOM = 0.17  # the same for one of its fields
THUMBNAIL_LENGTH = 40  # cells along a sheet: too few for its handwriting, or its blur, to matter
THUMBNAIL_TURN = 8  # degrees
THUMBNAIL_SCALES = (0.82, 0.91, 1, 1.1, 1.22)  # ratios
SAME_THUMBNAIL = 0.58  # correlation

# A sheet's quality.
LEAST_STEP = 17  # pixels
TINY_STEP = 22  # pixels, below which a part that is not found is put down to them
SMALL_CODE = 60  # pixels along it, for the same
SMALL_STEP = 32  # pixels, below which blur and unread codes come from too few of them
SOFT, SHARP, MOST_BLUR = 0.045, 0.06, 0.085  # steps
LEAST_RANGE = 40  # grey levels of a picture that can be called blurred
SHARP_EDGE = 0.16  # the share of that range between two pixels

# Pages with no sheet.
PALE_PRINT = 0.3  # the darkness below which mirrored print shows through from the back
LEAST_PAPER = 0.3  # its share of the picture
PAPER_EDGE = 0.12  # the share of the picture's width over which each edge shows
DIMMEST_PAPER = 90  # grey level
DEEPEST_SHADE, PAPER_TINT = 0.35, 0.45  # ratios of its dimmest to its brightest part, and colour
BARE = 0.04  # the darkness of grain and dust
SHOW_THROUGH = 0.2  # the darkness of print on the other side
SHOW_THROUGH_BLURRED = 0.11  # the same over a centimetre, where a blurred sheet has more
LIKE_TITLE = 0.55  # the correlation from which a title is tried at more sizes
SAME_TITLE = 0.72  # correlation. Simulated sheets and Wahoo boards had up to 0.63

# Seeing what is drawn. A cell is a sixteenth of a step.
WORTH_A_STRIP = 0.005  # the chance of a line, at a glance, from which it is judged
MOST_STRIPS = 2  # for each post of the field
WORTH_TRACING = 0.01  # the chance of a line, by its strip alone, from which it is kept
SURE_LINE = 0.97  # and from which it is traced before the others
BOLD_LINE = 0.8  # the lines' maps along nine tenths of its path, from which it keeps that path
DIMMED = 0.4  # the share of its ink that the others are then shown
WORTH_A_CLOSE_UP = 0.001  # the chance of another reading of a line, from which it gets one
WORTH_REDRAWING = 0.08  # the change in a line's chance, from which the open ones get another
NO_CHANCE = 0.001  # the least that any reading of a line is given
HIDDEN = (0.4, 0.55, 0.88, 0.92), (0, 0.2, 0.2, 1)  # chances of a cover, and how much each counts
SECOND_LOOK = 0.04  # the chance of another reading, from which mirror images are looked at too
SURELY_HIDDEN = 2.5  # square grid steps under glare or a thing, from which they are not
OPEN_SPOT_ODDS = (-4, 0)  # log odds of a bull, between which the spots get a close look
BARE_SPOT_ODDS = -9  # the highest log odds of a bull at a spot that gets no close look
LINE_WIDTH = 1.6  # cells across a line in the maps
PALEST_STRAY = 0.62  # the share of the fences' ink layer from which another line needs explaining
NO_INK = 0.1  # the ink layer on bare paper
GAPS = 0.035  # the share of a fence with no ink, from which it is broken
NEAR_POST = 4  # cells from a fence to a post, within which another could end there unseen
DOUBLE_INK = (1.2, 1.32, 1.58, 1.9), (0, 0.13, 0.6, 0.9)  # lines of ink, and chances of two
LINE_PRIORS = (1.2, 1, 0.3)  # how usual no line, a fence and one taken back are, against training
SLIGHT_CHANCE = 0.09  # of a line, from which it explains the ink along it
LINE_REACH = 2  # cells beside a fence's line that it explains

# Deciding.
DOUBTFUL_ODDS = -2.3  # log odds of another reading, from which it is a doubt
LONGEST_ODDS = -4.6  # the same, below which the game that it would make is not looked at
FAULT_ODDS = 1.5  # log odds against a reading, for each rule that it breaks
COMPLETE_ODDS = 1.0  # and for it, for each field that it completes
RIGHT_COUNT_ODDS = 6.5  # log odds of a field's right count of bulls against one more or fewer
NOT_BEGUN_ODDS = -6.5  # of its likeliest bull, below which nobody has played in a field
CROSSED_ODDS = 1.0  # for a hammer, since games use more of them than the training's rows do
IN_ORDER_ODDS = 4.0  # log odds of crossing the hammers out from one end
OWN_HAMMER_TRUST = 0.6  # the share of its log odds that is believed for a spec's own picture
RIVAL_ODDS = 1.7  # by which the log odds of two readings of one line may not add up to 0
RIVAL_DISTANCE = 2.5  # grid steps between the ends of two fences that one line could be
MANY_BROKEN = 2.5  # broken fences on a page, from which others may be lost altogether
LONGEST_STRAY = 1.0  # grid steps of unexplained line that raise no doubt
DOUBTFUL_HIDDEN = 0.22  # square grid steps under glare or a thing, from which that is a doubt
MOST_HIDDEN = 0.92  # and from which the sheet is refused
