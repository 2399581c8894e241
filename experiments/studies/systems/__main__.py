"""The five systems on real devices: `python3 -m experiments.studies.systems`, from the repository's root.

measure  predicts each case and then runs it, from the folder's platform.yaml: a calibration of a GPU and a CPU
predict  needs no device: simulates a run's cases again, and fails if a prediction is not the stored one
tables   prints a run's results
"""

import argparse
import math
import os
import shutil
import sys
from pathlib import Path

from . import caracal, chai, tables, tornadovm, vcomputelib, virtcl
from .harness import HERE, Run

STUDIES = {
    "tornadovm": tornadovm.measure,
    "virtcl": virtcl.measure,
    "chai": chai.measure,
    "vcomputelib": vcomputelib.measure,
    "caracal": caracal.measure,
}


def predict_again(run: Run, study: str) -> bool:
    stored, again = run.load(study), run.load(study)
    run.predict(again)
    pairs = zip(stored, again, strict=True)
    changed = [(old, new) for old, new in pairs if not math.isclose(old.predicted, new.predicted, rel_tol=1e-3)]
    for old, new in changed:
        print(f"{study}: {old.workload}, {old.variant}: {new.predicted:.6g} s, and was {old.predicted:.6g} s")
    print(f"{study}: {len(stored) - len(changed)} of {len(stored)} predictions are as stored")
    return not changed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mode", choices=["measure", "predict", "tables"])
    parser.add_argument("folder", type=Path, help="of one run")
    parser.add_argument("--study", action="append", choices=STUDIES, help="only this one; may be repeated")
    parser.add_argument("--hetsched", default="hetsched", help="the program")
    parser.add_argument("--small", action="store_true", help="few and tiny cases, to try the set-up")
    options = parser.parse_args()
    program = shutil.which(options.hetsched)
    if not program and options.mode != "tables":
        parser.error(f"there is no program {options.hetsched!r}; name it with --hetsched")
    run = Run(Path(program or "").resolve(), options.folder, options.small)
    if not (run.folder / "platform.yaml").exists():
        parser.error(f"{run.folder} is no run's folder: it has no platform.yaml")
    if options.mode == "measure":
        os.environ["PYTHONPATH"] = os.pathsep.join([str(HERE.parents[2]), *sys.path[1:]])  # for the tenants' programs
        for study in options.study or STUDIES:
            STUDIES[study](run)
    studies = [study for study in options.study or STUDIES if run.load(study)]
    if not studies:
        parser.error(f"{run.folder} has no results of {', '.join(options.study or STUDIES)}")
    if options.mode == "predict":
        return 0 if all([predict_again(run, study) for study in studies]) else 1
    for study in studies:
        print(f"## {study}\n\n{tables.summary(run.load(study))}\n\n{tables.all_cases(run.load(study))}")
        if study == "tornadovm":
            print(tornadovm.gains(run.load(study)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
