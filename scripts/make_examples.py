"""Writes the examples. All are synthetic and seeded, except Engel's food budgets, which statsmodels ships."""

from pathlib import Path

import numpy as np
import pandas as pd
from statsmodels.datasets import engel

FOLDER = Path(__file__).parent.parent / "resources" / "slr_desktop_resources" / "examples"
SYNTHETIC = "Synthetic data, made up for SLR Desktop."
ENGEL = (
    "Yearly income and food spending of 235 Belgian working-class households, in francs. "
    "E. Engel (1857); Koenker and Bassett (1982). Public domain, by way of statsmodels."
)


def write(name, credit=SYNTHETIC, **columns):
    table = pd.DataFrame(columns).to_csv(index=False, lineterminator="\n")
    (FOLDER / f"{name}.csv").write_text(f"# {credit}\n{table}", encoding="utf-8", newline="\n")


def main():
    random = np.random.default_rng(2010)

    year = random.integers(2001, 2021, 60)
    write("bikes", year=year, price=(47_000 + 2800 * (year - 2010) + random.normal(0, 4200, 60)).round(-2).astype(int))

    experience = np.sort(random.uniform(1, 11, 30)).round(1)
    salary = (26_000 + 9400 * experience + random.normal(0, 5500, 30)).round(-1).astype(int)
    write("salaries", experience=experience, salary=salary)

    tv, radio, newspaper = (random.uniform(0, most, 200).round(1) for most in (300, 50, 100))
    sales = (3 + 0.046 * tv + 0.19 * radio + random.normal(0, 1.5, 200)).round(1)
    write("advertising", TV=tv, radio=radio, newspaper=newspaper, sales=sales)

    guests = np.array([0, 2, 1, 4, 3, 6, 8])
    days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
    write("chapatis", day=days, guests=guests, chapatis=7 + 3 * guests + random.integers(-1, 2, 7))

    x = np.linspace(0, 10, 41)
    write("parabola", x=x, y=(3 * (x - 3) ** 2 + 10 + random.normal(0, 4, 41)).round(1))

    for name, rows in (("pair_train", 300), ("pair_test", 100)):
        x = random.integers(0, 101, rows)
        write(name, x=x, y=(12 + 0.8 * x + random.normal(0, 5, rows)).round(2))

    concentration = np.repeat([0.5, 1, 2, 4, 6, 8, 10], 2)
    absorbance = (0.012 + 0.085 * concentration + random.normal(0, 0.008, 14)).round(3)
    write("calibration", concentration=concentration, absorbance=absorbance)

    households = engel.load_pandas().data.round(2)
    write("engel", ENGEL, income=households.income, food=households.foodexp)


if __name__ == "__main__":
    main()
