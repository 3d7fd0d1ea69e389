"""Whatever befalls the programs that use a store, their results are right and the store stays whole."""

import argparse
import fcntl
import random
import signal
import sys
import tempfile
import time
from pathlib import Path

from full_disk import fill_disk
from ground import Failure, Ground, require
from kills import kill_programs, kill_trainers


def share_store(ground: Ground, chance: random.Random, rounds: int) -> str:
    """Each program has a size of its own, so that a lost update shows."""
    for index in range(rounds):
        if index % 2 == 0:
            ground.empty_store()
        known = ground.knowledge()
        sizes = [round(2 ** (3 + rank + index % 2 / 2)) for rank in range(16)]
        chance.shuffle(sizes)
        for process in [ground.start([ground.learner, str(size)]) for size in sizes]:
            status, output = ground.finish(process)
            require(status == 0 and output.split() == ["starting", "calling", "right"], f"status {status}:\n{output}")
        for size in sizes:
            ground.require_samples_at(size)
        ground.require_kept(known)
        require(not ground.litter(), f"left behind: {ground.litter()}")
    return f"{rounds} rounds of 16 programs at once, every other on an empty store"


def wait_for_lock(ground: Ground, seconds: int) -> str:
    """A program waits for as long as others are saving, but gives up on one that stands still."""
    ground.learn(10)
    path = next(ground.home.glob("models/*/smooth/.lock"))
    with path.open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        status, output = ground.run([ground.learner, "100"])
        require(status == 0 and output.count("is not kept") == 1, f"status {status}:\n{output}")
        process = ground.start([ground.learner, "1000"])
        for _ in range(seconds):
            path.parent.touch()
            time.sleep(1)
    status, output = ground.finish(process)
    require(status == 0 and "tutti: " not in output, f"status {status}:\n{output}")
    ground.require_samples_at(1000)
    return f"a program gave up on a stopped one's lock, and another waited {seconds} s for its turn"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder or a bundle")
    parser.add_argument("trial", choices=["kills", "training_kills", "sharing", "locks", "full_disk"])
    parser.add_argument("number", type=int, help="of kills, rounds or seconds; for full_disk, the stride")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--devices", action="store_true", help="use CUDA and OpenCL too")
    parser.add_argument("--small-disk", type=Path, help="for full_disk: a file system of its own, to fill for real")
    options = parser.parse_args()
    # A shell's background job ignores it, and so would our children.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        ground = Ground(options.build.resolve(), (options.small_disk or scratch) / "ground", options.devices)
        trials = {"kills": kill_programs, "training_kills": kill_trainers, "sharing": share_store}
        try:
            if options.trial in trials:
                print(trials[options.trial](ground, random.Random(options.seed), options.number))
            elif options.trial == "locks":
                print(wait_for_lock(ground, options.number))
            else:
                print(fill_disk(ground, scratch, options.small_disk is not None, options.number))
        except Failure as failure:
            print("FAIL:", failure, *getattr(failure, "__notes__", []), sep="\n", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
