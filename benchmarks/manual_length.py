#!/usr/bin/env python3
"""The words of the README and the manual, counted as wc -w does, with code and the bars of tables."""

import argparse
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MOST_WORDS = 29_500


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, help="not used; scripts/benchmark gives it to every benchmark")
    parser.parse_args()
    pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
    words = sum(len(page.read_text().split()) for page in pages)
    met = words < MOST_WORDS
    print(f"words on the manual's {len(pages)} pages: {words:,} (under {MOST_WORDS:,}){'' if met else ' MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
