"""python-chess reads a PGN file. Reading a move checks that it is legal, and plays it."""

import sys

import chess.pgn

moves = 0
with open(sys.argv[1], encoding="utf-8") as file:
    while game := chess.pgn.read_game(file):
        assert not game.errors
        moves += game.end().ply()
print(moves)
