"""A store and a temporary folder to run programs on, and what must hold of them whatever befalls those."""

import json
import math
import os
import shutil
import subprocess
from pathlib import Path

PATIENCE_SECONDS = 200
# Where a runtime first tries to make the folder that StarPU starts in.
MEMORY = Path("/dev/shm")

Command = list[str | Path]
# The points of each model, by its file, device, activity and threads.
Knowledge = dict[tuple[str, ...], list[list[float]]]


class Failure(Exception):
    pass


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Failure(complaint)


def is_near(one: list[float], other: list[float]) -> bool:
    """A cell is a quarter of an octave wide, and moves within that when its first warm sample comes."""
    return all(abs(math.log2((a + 1) / (b + 1))) < 0.26 for a, b in zip(one, other))


class Ground:
    def __init__(self, build: Path, folder: Path, with_devices: bool) -> None:
        programs = build / "apps/endurance"
        self.tutti = build / "bin/tutti"
        self.learner = programs / "learner"
        self.trainer = programs / "endurance-trainer"
        self.faults = programs / "libfaults.so"
        self.folder = folder
        self.home = folder / "home"
        self.temporary = folder / "tmp"
        self.temporary.mkdir(parents=True)
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("TUTTI_")}
        self.environment |= {"TUTTI_HOME": str(self.home), "TMPDIR": str(self.temporary), "LC_ALL": "C"}
        self.environment |= {"STARPU_OPENCL_ON_CPUS": "1", "OMP_WAIT_POLICY": "passive"}
        if not with_devices:
            self.environment |= {"STARPU_NOPENCL": "0", "STARPU_NCUDA": "0"}

    def fault(self, kind: str, step: int, folder: Path) -> dict[str, str]:
        """See faults.cpp."""
        return {"LD_PRELOAD": str(self.faults), "FAULT": kind, "FAULT_STEP": str(step), "FAULT_FOLDER": str(folder)}

    def start(self, command: Command, variables: dict[str, str] | None = None) -> "subprocess.Popen[str]":
        """The program leads a process group of its own, and its two outputs are one."""
        return subprocess.Popen(command, env=self.environment | (variables or {}), text=True, start_new_session=True,
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    @staticmethod
    def finish(process: "subprocess.Popen[str]") -> tuple[int, str]:
        """Its output ends only when its children have too."""
        try:
            output = process.communicate(timeout=PATIENCE_SECONDS)[0]
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, 9)
            raise Failure(f"{process.args!r} hangs, or has left a child running") from None
        return process.returncode, output

    def run(self, command: Command, variables: dict[str, str] | None = None) -> tuple[int, str]:
        return self.finish(self.start(command, variables))

    def succeed(self, command: Command) -> str:
        status, output = self.run(command)
        require(status == 0 and "tutti: " not in output, f"{command} ended with {status}:\n{output}")
        return output

    def learn(self, size: int) -> None:
        """An undisturbed run is right, has nothing to note, and is remembered."""
        self.succeed([self.learner, str(size)])
        self.require_samples_at(size)

    def empty_store(self) -> None:
        shutil.rmtree(self.home, ignore_errors=True)

    def knowledge(self) -> Knowledge:
        """Also checks that every file is whole."""
        known: Knowledge = {}
        for file in self.home.rglob("*.json"):
            name = file.relative_to(self.home)
            try:
                content = json.loads(file.read_text())
            except ValueError:
                raise Failure(f"{name} is damaged") from None
            for model in content["models"] if name.parts[0] == "models" else []:
                key = (str(name), model["device"], model["activity"], str(model["threads"]))
                known[key] = [cell["at"] for cell in model["cells"]]
        return known

    def require_kept(self, earlier: Knowledge) -> Knowledge:
        known = self.knowledge()
        for key, points in earlier.items():
            present = known.get(key, [])
            lost = [at for at in points if at not in present and not any(is_near(at, other) for other in present)]
            require(not lost, f"{key} has lost {lost}")
        return known

    def require_samples_at(self, size: int) -> None:
        known = self.knowledge()
        for variant in ("smooth_cpu", "smooth_openmp", "scale_add_cpu", "scale_add_openmp"):
            points = [at for key, points in known.items() if variant in key[0] for at in points]
            require(any(is_near(at, [size]) for at in points), f"{variant} has no sample at {size}")

    def litter(self) -> list[Path]:
        """Whatever is neither a finished file of the store nor a folder's one lock."""
        stored = [path for path in self.home.rglob("*") if path.is_file() or path.name.startswith("tutti-")]
        return [path for path in stored if path.suffix != ".json" and path.name != ".lock"] + [
            *self.temporary.iterdir()]
