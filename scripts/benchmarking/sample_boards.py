"""Boards for `make bench-features`. A new seed gives boards that nothing has been tuned to."""
from dataclasses import dataclass
from itertools import product
from random import Random

import nqueens

Squares = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Board:
    n: int
    place: Squares = ()
    block: Squares = ()

    def grid(self) -> str:
        marks = dict.fromkeys(self.block, "x") | dict.fromkeys(self.place, "Q")
        return "".join("".join(marks.get((row, column), ".") for column in range(self.n)) + "\n"
                       for row in range(self.n))

    def count(self) -> int:
        return nqueens.count(self.n, place=self.place, block=self.block)


def random_solution(n: int, random: Random) -> Squares:
    """Random queens from the top, begun again at every dead end."""
    while True:
        queens: list[tuple[int, int]] = []
        columns, rising, falling = set(range(n)), set(), set()
        for row in range(n):
            free = [column for column in sorted(columns)
                    if row + column not in rising and row - column not in falling]
            if not free:
                break
            column = random.choice(free)
            queens.append((row, column))
            columns.remove(column)
            rising.add(row + column)
            falling.add(row - column)
        else:
            return tuple(queens)


def with_open_rows(solution: Squares, open_rows: int, random: Random) -> Board:
    return Board(len(solution), place=tuple(random.sample(solution, len(solution) - open_rows)))


def with_blocks(solution: Squares, share: float, random: Random) -> Board:
    n = len(solution)
    others = [(row, column) for row, column in product(range(n), range(n))
              if (row, column) not in solution]
    return Board(n, block=tuple(random.sample(others, round(share * n * n))))


def sample_boards(seed: int) -> dict[str, list[Board]]:
    random = Random(seed)
    solutions = {n: random_solution(n, random) for n in (19, 22, 27)}
    return {
        **{f"N={n}": [Board(n)] for n in (9, 13, 17, 23)},
        "N=27, 11 rows open": [with_open_rows(solutions[27], 11, random)],
        "N=19, 13 rows open": [with_open_rows(solutions[19], 13, random)],
        "N=27, 18 rows open": [with_open_rows(solutions[27], 18, random)],
        "N=22, 70% blocked": [with_blocks(solutions[22], 0.7, random)],
        "10 boards": [with_open_rows(solutions[19], 9, random) for _ in range(10)],
        "2,000 boards": [with_open_rows(solutions[22], random.randint(6, 13), random)
                         for _ in range(2000)]}
