"""An independent judge of Wahoo: the rule book, a pip at a time, by the numbers on the board.

It shares no code with rollwrite, and knows holes only by the names that a log gives them.
"""

from copy import copy

# The rules that one move can break, in the order of the manual's table.
TABLE = ["no-marble", "entry-roll", "centre-roll", "shortcut-wait", "own-marble", "partner-marble"]
TABLE += ["safe-marble", "overshoot", "distance", "farthest-marble"]


class Judge:
    def __init__(self, spec, colours):
        board, self.rules = spec.board, spec.rules
        self.seats = list(board.seats)
        self.players = [colour for colour in board.seats if colour in colours]
        self.teams = [set(team) for team in board.teams] or [{colour} for colour in board.seats]
        self.arm, self.size = board.arm_length, board.marbles
        self.stretch = 2 * board.arm_length + 2
        self.length = self.stretch * len(board.seats)
        self.marbles = {colour: ["base"] * board.marbles for colour in self.players}
        self.roller = self.winner = None
        self.rolled, self.walked_onto = [], set()

    def wrap(self, number):
        return str((number - 1) % self.length + 1)

    def start(self, colour):
        return self.wrap(self.seats.index(colour) * self.stretch + 1)

    def arrows(self, colour):
        first = int(self.start(colour)) + self.arm - 1
        return [self.wrap(first + index * self.stretch) for index in range(len(self.seats))]

    def next_hole(self, colour, hole):
        if hole[0] == "H":
            return f"H{int(hole[1:]) + 1}" if int(hole[1:]) < self.size else None
        turns_home = hole == self.wrap(int(self.start(colour)) - 2)
        return "H1" if turns_home else self.wrap(int(hole) + 1)

    def path(self, colour):
        holes = [self.start(colour)]
        while hole := self.next_hole(colour, holes[-1]):
            holes.append(hole)
        return holes

    def steps(self, colour, hole):
        if hole == "base":
            return 0
        if hole == "centre":
            return self.steps(colour, self.arrows(colour)[-1]) - 1
        if hole[0] == "H":
            return self.length - 1 + int(hole[1:])
        return (int(hole) - int(self.start(colour))) % self.length + 1

    def team(self, colour):
        return next(team for team in self.teams if colour in team)

    def home(self, colour):
        return all(hole[0] == "H" for hole in self.marbles[colour])

    def round_from(self, colour):
        index = self.players.index(colour)
        return self.players[index:] + self.players[:index]

    @property
    def mover(self):
        team = self.team(self.roller)
        return next(c for c in self.round_from(self.roller) if c in team and not self.home(c))

    def owner(self, hole):
        if hole[0] == "H":
            return self.mover if hole in self.marbles[self.mover] else None
        return next((colour for colour in self.players if hole in self.marbles[colour]), None)

    def ways(self, start, face):
        """Each way to count the roll: the holes that it touches, and whether it hops."""
        colour, rules = self.mover, self.rules
        arrows = self.arrows(colour)
        if start == "base":
            return [([self.start(colour)], False)] if face in rules.enter else []
        if start == "centre":
            exits = arrows if rules.centre_to == "any" else [arrows[-1]]
            return [([arrow], False) for arrow in exits if face in rules.centre_exit]
        shut = {"any": [], "first": arrows[1:], "not-last": [arrows[-1]]}[rules.centre_from]
        gates, ways = set(arrows) - set(shut), []

        def go(hole, pips, touched, may_hop, hopped):
            if not pips:
                ways.append((touched, hopped))
                if rules.centre_gate == "before" and self.next_hole(colour, hole) in gates:
                    ways.append(([*touched, "centre"], hopped))
                return
            if pips == 1 and rules.centre_gate == "past" and hole in gates:
                ways.append(([*touched, "centre"], hopped))
            on_shortcut = may_hop and hole in arrows[:-1]
            if on_shortcut:
                arrow = arrows[arrows.index(hole) + 1]
                go(arrow, pips - 1, [*touched, arrow], True, True)
            ahead = self.next_hole(colour, hole)
            if ahead and not (on_shortcut and hopped and rules.leave_shortcut == "last"):
                go(ahead, pips - 1, [*touched, ahead], False, hopped)

        go(start, face, [], rules.shortcut, False)
        return ways

    def obstacle(self, touched):
        colour, rules, found = self.mover, self.rules, set()
        for hole in touched:
            owner, lands = self.owner(hole), hole == touched[-1]
            at_gate = rules.centre_gate == "before" and touched[-2:] == [hole, "centre"]
            if owner == colour:
                if lands or at_gate or hole[0] == "H" or not rules.jump_own:
                    found.add("own-marble")
            elif owner:
                partner = owner in self.team(colour)
                if partner and lands and rules.partner_landing == "forbidden":
                    found.add("partner-marble")
                if partner and not lands and not rules.partner_passing:
                    found.add("partner-marble")
                safe = {"start": [self.start(owner)], "arrows": self.arrows(owner)}
                if lands and any(hole in safe.get(kind, ["centre"]) for kind in rules.safe):
                    found.add("safe-marble")
        return min(found, default=None)  # their order of rank is that of the alphabet

    def third_six(self, face):
        return self.rules.three_sixes != "nothing" and [*self.rolled[-2:], face] == [6, 6, 6]

    def verdicts(self, face):
        """For each move whose count is right, the rule that it breaks or None."""
        colour, verdicts, stuck = self.mover, {}, False
        if self.third_six(face):
            out = [hole for hole in self.marbles[colour] if hole != "base" and hole[0] != "H"]
            out.sort(key=lambda hole: (self.steps(colour, hole), hole != "centre"))
            return (
                {(out[-1], "base"): None} if out and self.rules.three_sixes == "send-back" else {}
            )
        for start in set(self.marbles[colour]):
            open_ways = []
            for touched, hopped in self.ways(start, face):
                rule = self.obstacle(touched)
                if hopped and start in self.walked_onto:
                    rule = rule or "shortcut-wait"
                else:
                    open_ways.append(rule)
                assert (start, touched[-1]) not in verdicts
                verdicts[start, touched[-1]] = rule
            stuck |= start.isdigit() and set(open_ways) == {"own-marble"}
        legal = [move for move, rule in verdicts.items() if not rule]
        if stuck and legal and self.rules.when_blocked == "farthest":
            best = max(self.steps(colour, start) for start, _ in legal)
            verdicts |= {m: "farthest-marble" for m in legal if self.steps(colour, m[0]) < best}
        return verdicts

    def broken(self, face, move, verdicts):
        """The first rule that a move breaks. A pass is ()."""
        if self.third_six(face):
            return None if move in verdicts or not (move or verdicts) else "three-sixes"
        if not move:
            return "must-move" if self.rules.must_move and None in verdicts.values() else None
        if move[0] not in self.marbles[self.mover]:
            return "no-marble"
        if not self.ways(move[0], face):
            return {"base": "entry-roll", "centre": "centre-roll"}.get(move[0], "overshoot")
        return verdicts.get(move, "distance")

    def shift(self, face, move):
        """Make one move, and say whether it captured."""
        colour, (start, end) = self.mover, move
        hopped = any(hop for touched, hop in self.ways(start, face) if touched[-1] == end)
        if victim := end != "base" and self.owner(end):
            self.marbles[victim].remove(end)
            self.marbles[victim].append("base")
        self.marbles[colour].remove(start)
        self.marbles[colour].append(end)
        self.walked_onto.discard(start)
        if self.rules.shortcut_wait and not hopped and start != "centre":
            self.walked_onto.add(end)
        if all(map(self.home, self.team(colour))):
            self.winner = colour
        return bool(victim)

    def play(self, face, move):
        rules = self.rules
        captured = move and self.shift(face, move)
        again = face in rules.roll_again and (rules.unused_rolls_again or move)
        again = again or (captured and rules.capture_rolls_again)
        self.end_roll(again and not self.third_six(face), face)

    def end_roll(self, again, face=0):
        if self.winner:
            return
        if again and not self.skipped(self.roller):
            self.rolled.append(face)
        else:
            self.roller = next(c for c in self.round_from(self.roller)[1:] if not self.skipped(c))
            self.rolled, self.walked_onto = [], set()

    def after(self, face, move):
        twin = copy(self)
        twin.marbles = {colour: [*holes] for colour, holes in self.marbles.items()}
        twin.walked_onto = {*self.walked_onto}
        twin.shift(face, move)
        return twin

    def stops(self):
        return self.winner or self.skipped(self.roller)

    def allowed(self, face):
        return [move for move, rule in self.verdicts(face).items() if not rule]

    def plays(self, dice):
        """Each legal play of two dice, as its moves, with the die that each move uses."""
        both, one, stopping = {}, {}, {}
        for first, second in (dice, dice[::-1]):
            for move in self.allowed(first):
                after = self.after(first, move)
                (stopping if after.stops() else one)[move,] = (first,)
                for other in [] if after.stops() else after.allowed(second):
                    both[move, other] = first, second
        if not self.rules.must_move:
            return both | one | stopping | {(): ()}
        return (both or one) | stopping or {(): ()}

    def broken_by_play(self, dice, moves):
        """The rule that these moves break, where they are no legal play."""
        state, orders = self, [dice, dice[::-1]]
        for move in moves:
            if state.stops() or not orders[0]:
                return "game-over" if state.winner else "distance"
            rules = [state.broken(o[0], move, state.verdicts(o[0])) for o in orders]
            if all(rules):
                return max(rules, key=TABLE.index)
            orders = [order for order, rule in zip(orders, rules, strict=True) if not rule]
            state, orders = state.after(orders[0][0], move), [order[1:] for order in orders]
        return "must-move"

    def play_two(self, dice, moves, faces):
        rules = self.rules
        captures = [self.shift(face, move) for face, move in zip(faces, moves, strict=True)]
        again = dice[0] == dice[1] and (rules.unused_rolls_again or moves)
        self.end_roll(again or (any(captures) and rules.capture_rolls_again))

    def skipped(self, colour):
        return self.home(colour) and not self.rules.finished_helps
