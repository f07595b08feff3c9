"""Independent judges: shapely for pens and HiGHS for par. They share no geometry with rollwrite."""

from itertools import combinations

import highspy
from shapely import LineString, Point, polygonize, unary_union


def post_xy(post, size, gap):
    rows, columns = size
    side, number = post
    return {
        "N": (number, 1 - gap),
        "S": (number, rows + gap),
        "W": (1 - gap, number),
        "E": (columns + gap, number),
    }[side]


def penned_by_shapely(bulls, fences, size, gap):
    """The bulls that stand alone in a polygon made of fences."""
    lines = [LineString([post_xy(post, size, gap) for post in fence]) for fence in fences]
    pens = polygonize([unary_union(lines)]).geoms if lines else []
    herds = ([bull for bull in bulls if pen.contains(Point(bull[1], bull[0]))] for pen in pens)
    return {herd[0] for herd in herds if len(herd) == 1}


def cover_model(field, gap):
    """The set-cover model: a row for each pair to part, and one for each post."""
    rows, columns = field.size
    posts = [(side, n) for side in "NS" for n in range(1, columns + 1)]
    posts += [(side, n) for side in "WE" for n in range(1, rows + 1)]
    posts = [post for post in posts if f"{post[0]}{post[1]}" not in field.missing_posts]

    def side_of(fence, point):
        (ax, ay), (bx, by) = (post_xy(post, field.size, gap) for post in fence)
        cross = (bx - ax) * (point[1] - ay) - (by - ay) * (point[0] - ax)
        return (cross > 0) - (cross < 0)

    bulls = [(column, row) for row, column in field.bulls]
    solid = bulls + [(column, row) for row, column in field.ponds]
    fences = [
        fence
        for fence in combinations(posts, 2)
        if fence[0][0] != fence[1][0] and all(side_of(fence, point) for point in solid)
    ]
    xs, ys = (1 - gap, columns + gap), (1 - gap, rows + gap)
    border = [(x, y) for x in xs for y in ys]
    border += [(n + 0.5, y) for n in range(1, columns) for y in ys]
    border += [(x, n + 0.5) for n in range(1, rows) for x in xs]
    sides = {point: [side_of(fence, point) for fence in fences] for point in bulls + border}
    model = highspy.Highs()
    model.silent()
    model.setOptionValue("threads", 1)
    for index in range(len(fences)):
        model.addCol(1, 0, 1, 0, [], [])
        model.changeColIntegrality(index, highspy.HighsVarType.kInteger)
    for index, bull in enumerate(bulls):
        for other in border + bulls[index + 1 :]:
            row = [i for i in range(len(fences)) if sides[bull][i] != sides[other][i]]
            model.addRow(1, highspy.kHighsInf, len(row), row, [1] * len(row))
    for post in posts:
        row = [i for i, fence in enumerate(fences) if post in fence]
        model.addRow(0, 1, len(row), row, [1] * len(row))
    return model


def run_model(model):
    model.run()
    solved = model.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return round(model.getObjectiveValue()) if solved else None


def par_by_highs(field, gap):
    return run_model(cover_model(field, gap))
