"""A made-up store and trace, whose right answers are known.

usage: samples.py PATH/TO/tutti FOLDER CALLS    writes FOLDER/home and FOLDER/trace.json
"""
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MACHINE = "4-cpus-00000000"
GPU_LANE, UPLOAD_LANE, DOWNLOAD_LANE, HOST_LANE = 1, 2, 3, 4


@dataclass(frozen=True)
class Names:
    """Everything that a user, or a driver, may name."""
    program: str = "solver"
    vector: str = "axpy<float>"
    matrix: str = "blur"
    host: str = "loop"
    device: str = "kernel"
    size: str = "n"
    operand: str = "y"
    gpu: str = "Model 9"
    error: str = "the matrix is singular"


def models_of(interface: str, variant: str, device: str, sizes: list[str], points: list[list[int]],
              seconds: Callable[[int], float]) -> dict[str, Any]:
    cells = []
    for at in points:
        items = at[0] * (at[1] if len(at) > 1 else 1)
        cells.append({"at": at, "seconds": [seconds(items)] * 3, "flops": 2 * items, "bytes": 12 * items})
    return {"format": 1, "interface": interface, "variant": variant, "fingerprint": "0" * 16, "context": sizes,
            "models": [{"device": device, "activity": "run", "threads": 1, "runs": 16, "cells": cells}]}


def write_store(tutti: str, home: Path, names: Names) -> None:
    """The host takes 1 ns an item and the device 10 µs for any number, so they cross at 10,000."""
    gpu = "cuda: " + names.gpu
    line = [[2 ** power] for power in range(4, 25)]
    grid = [[2 ** rows, 2 ** cols] for rows in range(1, 13) for cols in range(1, 13, 2)]
    files = []
    for interface, sizes, points in (names.vector, [names.size], line), (names.matrix, ["rows", names.size], grid):
        files.append(models_of(interface, names.host, "host", sizes, points, lambda items: 1e-9 * items))
        files.append(models_of(interface, names.device, gpu, sizes, points, lambda items: 1e-5))
    files.append({"format": 1, "context": ["bytes"], "models": [
        {"device": gpu, "activity": "upload", "threads": 1,
         "cells": [{"at": at, "seconds": [5e-6 + at[0] / 1e10] * 3} for at in line]}]})
    files.append({"format": 1, "context": ["bytes up", "bytes down", "arrays"], "models": [
        {"device": gpu, "activity": "round trip", "threads": 1,
         "cells": [{"at": [*at, 8, 1], "seconds": [1e-5]} for at in line]}]})
    (home / "platforms").mkdir(parents=True)
    export = home / "export.json"
    export.write_text(json.dumps({"kind": "tutti models", "format": 1, "files": [
        {"machine": MACHINE, "changed_ns": ns, "content": content} for ns, content in enumerate(files, 1)]}))
    subprocess.run([tutti, "models", "import", export], env={**os.environ, "TUTTI_HOME": str(home)}, check=True,
                   capture_output=True)
    latencies = ("4 KiB", 1), ("32 KiB", 1), ("64 KiB", 4), ("1 MiB", 4), ("2 MiB", 80), ("64 MiB", 90)
    (home / "platforms" / f"{MACHINE}.json").write_text(json.dumps({
        "kind": "tutti platform", "format": 1,
        "cpu": {"name": names.gpu, "cores": 4, "triad_gb_s": 20, "float_gflop_s": 200, "double_gflop_s": 100,
                "caches": [{"level": 1, "bytes": 32768}],
                "tables": [{"group": "latency", "name": "load_latency", "title": "", "unit": "ns", "columns": ["all"],
                            "rows": [{"label": size, "median": [ns], "spread": [0]} for size, ns in latencies]}]},
        "devices": [{"kind": "cuda", "name": names.gpu, "cores": 5000, "triad_gb_s": 2000, "float_gflop_s": 30000}]}))


def events_of(names: Names, calls: int) -> Iterator[dict[str, Any]]:
    """Each 100 µs has a call on the device, with 80 µs of copies, and one on the host. The last of those fails."""
    def event(phase: str, name: str, lane: int, **more: Any) -> dict[str, Any]:
        return {"ph": phase, "name": name, "pid": 1, "tid": lane, **more}

    gpu = "cuda: " + names.gpu
    yield event("M", "tutti", 0, args={"format": 1, "machine": MACHINE})
    yield event("M", "process_name", 0, args={"name": names.program})
    for lane, name in enumerate(["CUDA 0: " + names.gpu, "CUDA 0: uploads", "CUDA 0: downloads", "caller 1"], GPU_LANE):
        yield event("M", "thread_name", lane, args={"name": name})
    for number in range(0, calls, 2):
        start = 50 * number
        copy = {"bytes": 4 << 20, "device": gpu, "call": number, "interface": names.vector, "operand": names.operand,
                "memory": "pointer"}
        yield event("X", "upload", UPLOAD_LANE, cat="copy", ts=start, dur=50, args=copy)
        yield event("X", names.device, GPU_LANE, cat="call", ts=start + 50, dur=20, args={
            "id": number, "interface": names.vector, "device": gpu, "context": {names.size: 1 << 20},
            "predicted_us": 15, "waited_us": 50})
        yield event("X", "download", DOWNLOAD_LANE, cat="copy", ts=start + 70, dur=30, args=copy)
        side = 4 + number % 96
        yield event("X", names.host, HOST_LANE, cat="call", ts=start + 75, dur=side / 4, args={
            "id": number + 1, "interface": names.matrix, "context": {"rows": 250, names.size: side},
            "predicted_us": side / 4, "waited_us": 1, **({"error": names.error} if number + 2 >= calls else {})})
        if number < 100:
            yield event("s", "dependency", GPU_LANE, cat="dependency", id=number, ts=start + 50)
            yield event("f", "dependency", HOST_LANE, cat="dependency", id=number, ts=start + 75)


def write_trace(file: Path, names: Names, calls: int) -> None:
    with file.open("w", encoding="utf-8") as trace:
        trace.write("[\n")
        encoder = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
        trace.writelines(encoder.encode(event) + ",\n" for event in events_of(names, calls))
        trace.write('{"ph":"i","cat":"end","name":"end","pid":1,"tid":0,"ts":0,"args":{"dropped_events":0}}\n]\n')


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    write_store(sys.argv[1], Path(sys.argv[2]) / "home", Names())
    write_trace(Path(sys.argv[2]) / "trace.json", Names(), int(sys.argv[3]))
