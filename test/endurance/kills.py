"""Programs and trainers are killed at random moments."""

import fcntl
import os
import random
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

from ground import MEMORY, Command, Ground, require

SIGNALS = [signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGINT]
# What the learner prints as each of its phases begins.
MARKS = {"start": "starting", "calls": "calling", "exit": "right"}


def await_line(process: "subprocess.Popen[str]", wanted: str) -> bool:
    """Reads no further, since the rest of the output is for `finish`."""
    assert process.stdout
    seen = b"\n"
    while not seen.endswith(f"\n{wanted}\n".encode()):
        if not (letter := os.read(process.stdout.fileno(), 1)):
            return False
        seen += letter
    return True


def time_phases(ground: Ground) -> dict[str, float]:
    process = ground.start([ground.learner, "64"])
    times = []
    for mark in MARKS.values():
        require(await_line(process, mark), f"the learner did not print '{mark}'")
        times.append(time.monotonic())
    ground.finish(process)
    times.append(time.monotonic())
    return {phase: end - begin for phase, begin, end in zip(MARKS, times, times[1:])}


def is_saving(ground: Ground) -> bool:
    for path in ground.home.rglob(".lock"):
        with path.open() as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
    return False


def private_folders_of(process: "subprocess.Popen[str]") -> list[Path]:
    """They may lie among those of other tests' programs."""
    opened = [link.resolve() for link in Path(f"/proc/{process.pid}/fd").iterdir()]
    return [path for path in opened if path.name.startswith("tutti-private-")]


class Killer:
    def __init__(self, ground: Ground, chance: random.Random) -> None:
        self.ground = ground
        self.chance = chance
        self.kills: Counter[str] = Counter()
        self.private_folders: list[Path] = []

    def at_a_time(self, command: Command, mark: str | None, longest_seconds: float) -> None:
        process = self.ground.start(command)
        if mark:
            await_line(process, mark)
        time.sleep(self.chance.uniform(0, longest_seconds))
        self.strike(process, in_start=mark == MARKS["start"])

    def at_a_step(self, command: Command, step: int, folder: Path) -> None:
        """Saves are too brief for the clock alone to find each of their steps."""
        process = self.ground.start(command, self.ground.fault("hold", step, folder))
        await_line(process, "fault")
        self.strike(process, in_start=folder == MEMORY)

    def strike(self, process: "subprocess.Popen[str]", in_start: bool) -> None:
        # It stands still while we look where it is. Not yet having been waited for, it still has its group.
        os.killpg(process.pid, signal.SIGSTOP)
        state = os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        if state and state.si_code == os.CLD_STOPPED:
            self.private_folders += private_folders_of(process)
        in_save = is_saving(self.ground)
        number = self.chance.choice(SIGNALS)
        # A terminal signals the whole group, and `kill` only its leader.
        (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
        os.killpg(process.pid, signal.SIGCONT)
        status, output = self.ground.finish(process)
        require(status in (0, -number) and "wrong" not in output, f"{number.name} gave {status}:\n{output}")
        if status != 0:
            in_start = in_start and MARKS["calls"] not in output
            self.kills["in a save" if in_save else "in the start" if in_start else "elsewhere"] += 1

    def check_litter(self) -> None:
        """A folder may keep the one draft that its next save will use."""
        litter = [path for path in self.ground.litter() if path.name != ".draft"]
        litter += [path for path in self.private_folders if path.exists()]
        require(not litter, f"left behind: {litter}")


def kill_programs(ground: Ground, chance: random.Random, count: int) -> str:
    seconds = time_phases(ground)
    killer = Killer(ground, chance)
    known = ground.knowledge()
    killer.at_a_step([ground.learner, "1"], 5, MEMORY)
    require(killer.private_folders, "the first kill should leave a temporary folder")
    while killer.kills.total() < count:
        command: Command = [ground.learner, str(round(2 ** chance.uniform(0, 16)))]
        # Without its cache, StarPU measures the buses again.
        for cache in ground.home.glob("cache/*/starpu-*.json") if chance.random() < 0.3 else []:
            cache.unlink()
        if phase := ["start", None, "exit", "start", None, "calls", "exit"][killer.kills.total() % 7]:
            killer.at_a_time(command, MARKS[phase], seconds[phase] * chance.choice([0.3, 1]))
        else:
            killer.at_a_step(command, chance.randrange(24), ground.home)
        known = ground.require_kept(known)
        if chance.random() < 0.7 or killer.kills.total() == count:
            ground.learn(round(2 ** chance.uniform(0, 16)))
            killer.check_litter()
            known = ground.require_kept(known)
    ground.succeed([ground.tutti, "models"])
    require(killer.kills["in a save"] > 0, "no kill fell in a save")
    return f"{count} programs killed: {dict(killer.kills)}"


def kill_trainers(ground: Ground, chance: random.Random, count: int) -> str:
    """`tutti train main.xml` builds the trainer, and then runs it."""
    killer = Killer(ground, chance)
    ground.learn(100)
    known = ground.knowledge()
    while killer.kills.total() < count:
        command: Command = [ground.trainer, "--budget", "1"]
        if killer.kills.total() % 4 >= 2:
            command = [ground.tutti, "train", "--", ground.learner, str(round(2 ** chance.uniform(0, 16)))]
        if killer.kills.total() % 2 == 0:
            killer.at_a_step(command, chance.randrange(40), ground.home)
        else:
            killer.at_a_time(command, None, chance.choice([0.1, 1]))
        known = ground.require_kept(known)
        # This would note a variant that the kill had been blamed on.
        ground.learn(100)
        killer.check_litter()
    ground.succeed([ground.trainer, "--budget", "2", "--only", "total"])
    ground.require_kept(known)
    return f"{count} trainers killed: {dict(killer.kills)}"
