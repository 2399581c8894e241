# Fails a change that breaks a gate of ci/experiment.yaml, or makes a run worse than in ci/baseline/results.csv.
#
# Copy this file to .github/workflows/. If you have no ci/ yet, its neighbours will do. Make a wheel with hetsched's
# scripts/make-wheel, and set the repository variable HETSCHED_WHEEL to its URL, or to its path in your repository.
# To accept new results, commit the run's results.csv as the baseline.
name: Scheduling

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  sweep:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5

      - uses: actions/setup-python@v6
        with:
          python-version: "3.11" # the wheel's: cp311 in its name

      - name: Install hetsched
        env:
          WHEEL: ${{ vars.HETSCHED_WHEEL }}
        run: pip install "${WHEEL:?set the repository variable HETSCHED_WHEEL}"

      - name: Sweep
        run: hetsched sweep ci/experiment.yaml --out results --baseline ci/baseline

      - name: Show the summary on the run's page
        if: always()
        run: if [ -f results/summary.md ]; then cat results/summary.md >> "$GITHUB_STEP_SUMMARY"; fi

      - name: Keep the report and the results
        if: always()
        uses: actions/upload-artifact@v5
        with:
          name: scheduling
          path: results
