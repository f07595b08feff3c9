"""What no game can beat, whatever the dice."""

from rollwrite.bulls.rules.model import BullsSpec, Field, Rules


def fewest_fences(bulls: int) -> int:
    """So many straight lines are needed to close so many pens."""
    fences = 3
    while (fences - 1) * (fences - 2) // 2 < bulls:
        fences += 1
    return fences


def highest_total(spec: BullsSpec) -> int:
    rules = spec.rules
    return (
        sum(_highest(field, rules) for field in spec.fields) + rules.hammers * rules.hammer_points
    )


def _highest(field: Field, rules: Rules) -> int:
    # A fence has two posts and a post at most two fences, so each fence takes at least one post.
    posts = 2 * sum(field.size) - len(field.missing_posts) - fewest_fences(field.bull_count)
    return field.bull_count * field.value + max(posts, 0) * rules.post_points
