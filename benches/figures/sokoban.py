"""The baseline for the general search: counts a Sokoban level's states, breadth-first, in code written for the job."""

import sys
import tomllib
from collections import deque


def count_states(rows: list[str]) -> int:
    width, cells = len(rows[0]), "".join(rows)
    walls, goals, boxes = (frozenset(at for at, cell in enumerate(cells) if cell in kinds) for kinds in ("#", ".", "$"))
    start = (cells.index("@"), boxes)
    seen, queue = {start}, deque([start])
    while queue:
        player, boxes = queue.popleft()
        if boxes == goals:
            break
        for step in (-width, 1, width, -1):
            to, moved = player + step, boxes
            if to in walls:
                continue
            if to in boxes:
                if to + step in walls or to + step in boxes:
                    continue
                moved = boxes - {to} | {to + step}
            if (to, moved) not in seen:
                seen.add((to, moved))
                queue.append((to, moved))
    return len(seen)


with open(sys.argv[1], "rb") as level:
    print(count_states(tomllib.load(level)["map"].split()))
