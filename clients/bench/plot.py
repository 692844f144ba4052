#!/usr/bin/env python3
"""Plots time over a copy's against length, for the 1-D FFTs in CSV files from wavefft-bench."""

import argparse
import csv
import sys
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.ticker import FormatStrFormatter, LogLocator, NullFormatter

CSV_FORMAT = "1"
FFT_KINDS = {"c2c", "c2c-inv", "r2c", "c2r"}
Row = dict[str, str]


def read_rows(path: Path) -> list[Row]:
    """Returns the checked 1-D FFTs."""
    with path.open(newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file, restval=""))
    if any(row.get("format") != CSV_FORMAT for row in rows):
        raise ValueError(f"{path} is not in wavefft-bench's CSV format {CSV_FORMAT}")
    ffts = [row for row in rows if row["status"] == "ok" and row["kind"] in FFT_KINDS]
    return [row for row in ffts if "x" not in row["lengths"]]


def draw(rows: list[Row], picture: Path) -> None:
    if not rows:
        raise ValueError("there is no checked 1-D FFT to plot")
    devices = sorted({row["device"] for row in rows})
    if len(devices) > 1:
        raise ValueError(f"the results come from different devices: {', '.join(devices)}")
    peer = next((row["peer"] for row in rows if row["peer_us"]), "")

    figure, axes = plt.subplots(figsize=(9, 4.5), layout="constrained")
    series = [(peer, "peer_us", "x", "#777777"), ("wavefft", "wavefft_us", "o", "#d1342f")]
    for name, column, marker, colour in series:
        timed = [row for row in rows if row[column]]
        if timed:
            lengths = [int(row["lengths"]) for row in timed]
            ratios = [float(row[column]) / float(row["copy_us"]) for row in timed]
            axes.scatter(lengths, ratios, label=name, marker=marker, color=colour, s=20)
    axes.axhline(1, color="black", linewidth=0.8, label="a copy")
    axes.set_xscale("log", base=2)
    axes.set_yscale("log")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 1.5, 2, 3, 5, 7)))
    axes.yaxis.set_major_formatter(FormatStrFormatter("%g"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    kinds = ", ".join(sorted({f"{row['kind']} {row['precision']}" for row in rows}))
    axes.set(xlabel="Length", ylabel="Time over a copy's (lower is better)", title=f"{devices[0]}: {kinds}")
    axes.grid(alpha=0.25)
    axes.legend(loc="upper left")
    figure.savefig(picture, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the picture: .png, .svg or .pdf")
    arguments = parser.parse_args()
    try:
        draw([row for path in arguments.csv for row in read_rows(path)], arguments.output)
    except KeyError as column:
        sys.exit(f"plot.py: the CSV has no column {column}")
    except (OSError, ValueError, ZeroDivisionError, csv.Error) as error:
        sys.exit(f"plot.py: {error}")


if __name__ == "__main__":
    main()
