"""Captures real programs, and checks what hetsched makes of them. Those that are not installed are named and skipped.

  replay    runs each capture for real on two PoCL devices, taken in turn and then sharing each kernel
  accuracy  on two kinds of device: captures each program on one and predicts it for the other; then, on both
            together, predicts and runs each under five policies, and seeks a gain over its own order

The status is 1 if a gate is missed.
"""

import argparse
import json
import sys
from pathlib import Path

from across_devices import STAGES, accuracy
from capture_harness import PROGRAMS, Program, Side, Study, head, row

TWO_POCL_DEVICES = ["cpu", "OCL_ICD_VENDORS=pocl.icd", "POCL_DEVICES=pthread pthread cpu cpu"]


def replay_one(study: Study, side: Side, program: Program) -> list[object]:
    capture = f"{program.name}.capture"
    study.record(side, program, capture)
    tasks = study.tasks(side, capture)
    device = {
        "type": study.recorded_type(side, capture),
        "link": {"bandwidth": "5 GB/s"},
        "svm": {"coarse": {}, "fine": {}},
    }
    twins = {"version": 1, "devices": [{"name": name, **device} for name in "ab"]}
    (study.folder / "twins.yaml").write_text(json.dumps(twins))
    real = ["run", capture, "--platform", "twins.yaml", "--change", "relaxed", "--change", "scale:host=0.01", "--real"]
    checked = min(
        study.json(side, *real, "--policy", policy)["outputs_checked"]
        for policy in ("round-robin", "static-share:share=100%")
    )
    if checked == 0:
        raise RuntimeError("no read-back could be checked")
    reads = sum(task.get("direction") == "to_host" and "reads" in task for task in tasks)
    return [sum("kernel" in task for task in tasks), sum("tiles" in task for task in tasks), f"{checked} of {reads}"]


def replay(study: Study) -> None:
    head("Program", "Launches", "Divisible", "Read-backs right")
    failed = 0
    for program in study.programs:
        try:
            row(program.name, *replay_one(study, Side.of(TWO_POCL_DEVICES), program))
        except RuntimeError as error:
            failed += 1
            row(program.name, "", "", error)
    study.gate("real runs", f"{failed} of {len(study.programs)} failed", failed == 0 and len(study.programs) > 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mode", choices=["replay", "accuracy"])
    parser.add_argument("hetsched", help="the program")
    parser.add_argument("out", type=Path, help="a folder for the captures and the log")
    parser.add_argument("--only", nargs="+", choices=[program.name for program in PROGRAMS], metavar="PROGRAM")
    parser.add_argument("--size", type=int, default=128, help="the side of images and matrices, a multiple of 128")
    parser.add_argument("--quick", action="store_true", help="for calibrate and validate")
    side = "cpu or gpu, and then each NAME=VALUE that hides all but "
    first, second = ["gpu", "OCL_ICD_VENDORS=nvidia.icd"], ["cpu", "OCL_ICD_VENDORS=pocl.icd"]
    parser.add_argument("--first", nargs="+", default=first, help=side + "the device that calibrate lists first")
    parser.add_argument("--second", nargs="+", default=second, help=side + "the other")
    parser.add_argument("--both", nargs="*", default=[], help="each NAME=VALUE that shows both")
    parser.add_argument("--platform", type=Path, help="a calibration of both, in place of a quick new one")
    parser.add_argument("--stage", choices=STAGES, help="only this one of accuracy's, after those before it")
    options = parser.parse_args()
    study = Study(options)
    if options.mode == "replay":
        replay(study)
    else:
        accuracy(study, options)
    return 1 if study.missed else 0


if __name__ == "__main__":
    sys.exit(main())
