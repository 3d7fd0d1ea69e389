"""The disk fills up while a program, or one of Tutti's commands, saves."""

import itertools
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ground import MEMORY, Command, Ground, require

CAUSE = "No space left on device"


@dataclass
class Job:
    command: Command
    must_save: bool = True
    # Takes long enough that the short form tries fewer of its steps.
    is_slow: bool = False


# Runs a command with so much room, and gives its status, its output and whether it ran short.
Shortage = Callable[[Ground, Command, int], tuple[int, str, bool]]


def at_each_step(ground: Ground, command: Command, step: int) -> tuple[int, str, bool]:
    status, output = ground.run(command, ground.fault("full", step, ground.folder))
    return status, output, "fault" in output.splitlines()


def with_each_page(ground: Ground, command: Command, pages: int) -> tuple[int, str, bool]:
    """For a small file system of the test's own, which it really fills."""
    ballast = ground.folder / "ballast"
    room = os.statvfs(ground.folder)
    with ballast.open("wb") as file:
        os.posix_fallocate(file.fileno(), 0, (room.f_bavail - pages) * room.f_frsize)
    status, output = ground.run(command)
    ballast.unlink()
    return status, output, status != 0 or "tutti: " in output


def check_outcome(job: Job, status: int, output: str) -> None:
    notes = [line for line in output.splitlines() if line.startswith("tutti: ")]
    if job.must_save:
        require(status == 1 and "error: " in output and CAUSE in output, "it should fail, and say why")
        require(len(notes) <= 2 and "inputs" not in output, "it should blame the disk, once")
    else:
        require(status == 0 and "right" in output.splitlines(), "the run should be unharmed")
        require(len(notes) == 1 and "is not kept" in notes[0] and CAUSE in notes[0], "there should be one note")


def starve(ground: Ground, job: Job, shortage: Shortage, original: Path | None, stride: int) -> int:
    """Gives the job more and more room, on a copy of the store each time, until that is enough."""
    export = ground.folder / "export.json"
    for room in itertools.count(0, stride):
        ground.empty_store()
        if original:
            shutil.copytree(original, ground.home)
        known = ground.knowledge()
        exported = export.read_bytes()
        status, output, ran_short = shortage(ground, job.command, room)
        try:
            ground.require_kept(known)
            litter = ground.litter() + [*ground.folder.glob("export.json?*")]
            require(not litter, f"left behind: {litter}")
            if not ran_short:
                require(status == 0 and "tutti: " not in output, "it fails with room enough")
                require(room > 0, "it never ran short")
                return room // stride
            check_outcome(job, status, output)
            require(export.read_bytes() == exported, "the earlier export has changed")
        except Exception as fault:
            fault.add_note(f"{job.command}, with room {room}, ended with {status}:\n{output}")
            raise
    raise AssertionError


def fill_disk(ground: Ground, scratch: Path, is_real: bool, stride: int) -> str:
    original = scratch / "original"
    more = scratch / "more.json"
    ground.succeed([ground.trainer, "--budget", "1", "--only", "smooth", "--only", "scale_add"])
    ground.learn(5000)
    ground.succeed([ground.tutti, "models", "export", more])
    ground.empty_store()
    ground.learn(100)
    ground.succeed([ground.tutti, "models", "export", ground.folder / "export.json"])
    shutil.copytree(ground.home, original)

    for step in range(4):
        status, output = ground.run([ground.learner, "100"], ground.fault("full", step, MEMORY))
        require(status == 0 and output.split() == ["starting", "fault", "calling", "right"],
                f"with {MEMORY} full, a run ended with {status}:\n{output}")

    if stride == 1:
        # Only a training of some seconds saves on its way.
        job = Job([ground.trainer, "--budget", "60", "--only", "stamp"])
        folder = next(ground.home.glob("models/*")) / "stamp"
        check_outcome(job, *ground.run(job.command, ground.fault("full", 0, folder)))

    program = Job([ground.learner, "1000"], must_save=False)
    jobs = {
        "a program": (program, original),
        "a first run": (program, None),
        "import": (Job([ground.tutti, "models", "import", more]), original),
        "export": (Job([ground.tutti, "models", "export", ground.folder / "export.json"]), original),
        "train": (Job([ground.trainer, "--budget", "0.3", "--only", "total"], is_slow=True), original),
        "train on calls": (Job([ground.tutti, "train", "--", ground.learner, "1000"], is_slow=True), original),
        "probe": (Job([ground.tutti, "probe", "--only", "cpu,sharing"], is_slow=True), original),
    }
    shortage = with_each_page if is_real else at_each_step
    counts = {name: starve(ground, job, shortage, store, 1 if stride == 1 else stride * (3 if job.is_slow else 1))
              for name, (job, store) in jobs.items()}
    return f"runs that met a full {'file system' if is_real else 'disk, simulated'}: {counts}"
