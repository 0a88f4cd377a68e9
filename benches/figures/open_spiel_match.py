"""Connect Four between the engine's Monte Carlo search and OpenSpiel's two MCTS bots, at equal time.

The argument is the binary, and the mod `m` in the working folder has the game `four` with no `evaluate`. OpenSpiel
thinks for as long as the engine does on average, by the clock, with the settings of its own example.
"""

import json
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import numpy
import pyspiel
from open_spiel.python.algorithms import mcts

GAMES = 20
GAME = pyspiel.load_game("connect_four")
RULES = Path("m/scripts/four/rules.lua")


def make_bot(language: str, simulations: int, seed: int) -> pyspiel.Bot:
    if language == "C++":
        return pyspiel.MCTSBot(GAME, pyspiel.RandomRolloutEvaluator(1, seed), 2, simulations, 1000, True, seed, False)
    dice = numpy.random.RandomState(seed)
    return mcts.MCTSBot(GAME, 2, simulations, mcts.RandomRolloutEvaluator(1, dice), random_state=dice, solve=True)


class Clock:
    def __init__(self) -> None:
        self.seconds, self.moves = 0.0, 0

    def time(self, work):
        began = time.perf_counter()
        result = work()
        self.seconds += time.perf_counter() - began
        self.moves += 1
        return result

    def mean(self) -> float:
        return self.seconds / self.moves


def play(bot: pyspiel.Bot, seed: int, we_start: bool, ours: Clock, theirs: Clock) -> str:
    arguments = f"run four --mod m --strength six --json --seed {seed}".split()
    with subprocess.Popen([sys.argv[1], *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:

        def send(line: str) -> dict:
            print(line, file=engine.stdin, flush=True)
            return json.loads(engine.stdout.readline())["state"]

        state, heights = GAME.new_initial_state(), [0] * 7
        shown = json.loads(engine.stdout.readline())["state"]
        while not state.is_terminal():
            if (state.current_player() == 0) == we_start:
                board = shown["state"]["board"]
                column = next(at for at in range(7) if sum(map(bool, board[at::7])) > heights[at])
            else:
                column = theirs.time(lambda: bot.step(state))
                shown = ours.time(lambda: send(f"{'abcdefg'[column]}{6 - heights[column]}"))
            heights[column] += 1
            state.apply_action(column)
    return {1: "won", 0: "drawn", -1: "lost"}[state.returns()[0 if we_start else 1]]


def main() -> None:
    rules = RULES.read_text()
    for language in ("C++", "Python"):
        results, ours, theirs, simulations = Counter(), Clock(), Clock(), 1000
        # The first two games only set the pace.
        for seed in range(GAMES + 2):
            we_start = seed % 2 == 1
            RULES.write_text(rules.replace("{ turn = 1,", "{ turn = 2,") if we_start else rules)
            pace = Clock()
            results[play(make_bot(language, simulations, seed), seed, we_start, ours, pace)] += 1
            used, simulations = simulations, round(simulations * ours.mean() / pace.mean())
            theirs.seconds, theirs.moves = theirs.seconds + pace.seconds, theirs.moves + pace.moves
            print(f"game {seed + 1} of {GAMES + 2} against {language}: {dict(results)}, {ours.mean():.2f} s", file=sys.stderr)
            if seed == 1:
                results, theirs = Counter(), Clock()
        print(
            f"against OpenSpiel's MCTS in {language}: won {results['won']}, drew {results['drawn']}, lost "
            f"{results['lost']}; {ours.mean():.2f} s a move against {theirs.mean():.2f} s (about {used} simulations)"
        )


main()
