"""The long soak: python tests/benchmarks/soak.py [ACTIONS [SEED]]. Linux only, for the reading of memory.

The workspace is reopened only in the first half, since reopening would hide a leak.
"""

import gc
import sys
import time
from pathlib import Path

from measuring import scratch

sys.path.append(str(Path(__file__).parents[1]))
ROUNDS, FLAT = 10, 1.1


def resident_mb():
    """Without mapped files, which the system takes back as it pleases."""
    gc.collect()
    return int(Path("/proc/self/status").read_text(encoding="ascii").split("RssAnon:")[1].split()[0]) / 1024


def main(actions=10_000, seed=1):
    from soaking import Soak

    with scratch() as folder:
        soak, sizes = Soak(folder, seed), []
        for round in range(1, ROUNDS + 1):
            soak.weights["reopen"] *= round <= ROUNDS // 2
            soak.run(actions // ROUNDS)
            soak.check()
            sizes.append((resident_mb(), sys.getallocatedblocks()))
            print(
                f"{round * actions // ROUNDS:>7,} actions {time.process_time():5.0f} s of CPU {sizes[-1][0]:5.0f} MB "
                f"{sizes[-1][1]:>9,} objects {sum(m.size for m in soak.ws.memory.all()):>6,} units"
            )
        soak.ws.close()
    print(dict(soak.done))
    assert all(end <= FLAT * half for half, end in zip(sizes[ROUNDS // 2 - 1], sizes[-1], strict=True)), "memory grows"


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
