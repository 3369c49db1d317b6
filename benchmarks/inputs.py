"""Seeded synthetic tables, written once to a folder of the user's cache."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from scipy.signal import lfilter

FOLDER = Path.home() / ".cache" / "slr-desktop-benchmarks"


def tidy(rows, random):
    a, b, c = (random.uniform(0, most, rows).round(2) for most in (300, 50, 100))
    return {"a": a, "b": b, "c": c, "y": (3 + 0.05 * a + 0.2 * b + random.normal(0, 2, rows)).round(3)}


def _text(values):
    return pa.array(values).cast(pa.string())


def commas(rows, random):
    return {name: pc.replace_substring(_text(values), ".", ",") for name, values in tidy(rows, random).items()}


def currency(rows, random):
    columns = tidy(rows, random)
    cents = (np.abs(columns["y"]) * 1e5 + 1e5).astype(int)
    thousands = _text(cents // 100_000)
    units = pc.utf8_lpad(_text(cents // 100 % 1000), 3, "0")
    hundredths = pc.utf8_lpad(_text(cents % 100), 2, "0")
    return columns | {"y": pc.binary_join_element_wise("$", thousands, ",", units, ".", hundredths, "")}


def dates(rows, random):
    moments = pa.array(1_600_000_000 + 7 * np.arange(rows), pa.timestamp("s"))
    return tidy(rows, random) | {"a": pc.strftime(moments, "%d/%m/%Y %H:%M:%S")}


def categories(rows, random):
    return tidy(rows, random) | {
        "b": pa.array([f"shop {number}" for number in range(12)]).take(random.integers(0, 12, rows))
    }


def gaps(rows, random):
    return {
        name: pc.if_else(random.random(rows) < 0.02, "NA", _text(values)) for name, values in tidy(rows, random).items()
    }


def identifiers(rows, random):
    return {"id": pc.binary_join_element_wise("order-", _text(random.permutation(rows)), ""), **tidy(rows, random)}


def shops(rows, random):
    days = pa.array(random.integers(18_000, 20_000, rows).astype(np.int32), pa.date32())
    names = pa.array([f"{town} shop {number}" for town in ("North", "South", "East") for number in range(4)])
    return {"day": days, "shop": names.take(random.integers(0, 12, rows)), **tidy(rows, random)}


def sales(rows, random):
    """Skewed, with gaps, groups of unequal size, a season, heavy tails and 1% of gross errors."""
    days = random.integers(17_000, 19_500, rows).astype(np.int32)
    regions = random.choice(6, rows, p=[0.4, 0.25, 0.15, 0.1, 0.06, 0.04])
    area, price, staff = random.lognormal(4, 0.7, rows), random.gamma(9, 0.5, rows), 1 + random.poisson(4, rows)
    logged = 0.7 * np.log(area) - 0.1 * price + 0.1 * regions + 0.2 * np.sin(days / 58.1)
    takings = 40 * np.exp(logged + 0.1 * random.standard_t(5, rows)) * np.where(random.random(rows) < 0.01, 4, 1)
    return {
        "day": pa.array(days, pa.date32()),
        "region": pa.array(["Coast", "Hills", "City", "Plains", "Lakes", "Islands"]).take(regions),
        "area": pa.array(area.round(1), mask=random.random(rows) < 0.03),
        "price": price.round(2),
        "staff": staff,
        "y": takings.round(2),
    }


def sensor(rows, random):
    """A reading every minute, with a daily cycle and misses that come in runs."""
    minutes = np.arange(rows)
    drift = lfilter([1], [1, -0.9], random.normal(0, 0.3, rows))
    readings = 12 + 3 * minutes / rows + 4 * np.sin(2 * np.pi * minutes / 1440) + drift
    moments = pa.array(1_000_000_020 + 60 * minutes, pa.timestamp("s"))
    return {"time": moments, "y": pa.array(readings.round(2), mask=random.random(rows) < 0.01)}


def triplicates(rows, random):
    """Standards at eight concentrations. There are about `rows` readings in all."""
    conc = np.resize([0.5, 1, 2, 5, 10, 20, 50, 100], rows // 3)
    readings = (0.01 * conc + random.normal(0, 0.002 + 0.0002 * conc) for _ in range(3))
    return {"Conc": conc} | {f"Abs {number}": values.round(4) for number, values in enumerate(readings, 1)}


def wide(columns):
    def make(rows, random):
        return {f"v{at}": random.normal(size=rows).round(3) for at in range(columns - 4)} | tidy(rows, random)

    return make


KINDS = {
    "tidy": tidy,
    "decimal commas": commas,
    "currency": currency,
    "dates": dates,
    "categories": categories,
    "gaps": gaps,
    "identifiers": identifiers,
    "shops": shops,
    "51 columns": wide(51),
    "2,000 columns": wide(2000),
    "workbook": tidy,
}
MOST_ROWS = {"51 columns": 1_000_000, "2,000 columns": 10_000, "workbook": 100_000}
_FOR_FEATURES = {"sales": sales, "sensor": sensor, "triplicates": triplicates, "501 columns": wide(501)}


def table_file(kind, rows):
    path = FOLDER / f"{kind} {rows}.{'xlsx' if kind == 'workbook' else 'csv'}"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        make, draft = (KINDS | _FOR_FEATURES)[kind], path.with_stem("draft")
        _write(make(rows, np.random.default_rng(rows)), kind, draft)
        draft.replace(path)
    return path


def _write(columns, kind, path):
    if kind == "workbook":
        pd.DataFrame(columns).to_excel(path, index=False, engine="xlsxwriter")
        return
    delimiter = ";" if kind == "decimal commas" else ","
    quoting = "needed" if kind == "currency" else "none"
    pyarrow.csv.write_csv(pa.table(columns), path, pyarrow.csv.WriteOptions(delimiter=delimiter, quoting_style=quoting))
