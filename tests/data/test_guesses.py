"""Synthetic tables under the names that real ones have. The expected choices are model-labelled."""

import numpy as np
import pandas as pd
import pytest

from slr_desktop.data.reading.sources import read_pasted
from slr_desktop.project.guessing.guess import guess_columns, is_bookkeeping

ROWS = 60


def table_with(header):
    """Each name has a recipe after a colon. Without one, the column is a measure that follows a hidden cause."""
    random = np.random.default_rng(0)
    cause, twin = random.uniform(10, 50, ROWS), random.normal(0, 6, ROWS)
    recipes = {
        "": lambda: 2 * cause + random.normal(0, 25, ROWS) + 100,
        "cause": lambda: cause,
        "effect": lambda: 3 * cause + twin + 100,
        "copy": lambda: 3 * cause + twin + 100 + random.normal(0, 0.5, ROWS),
        "log": lambda: np.log(3 * cause + twin + 100),
        "noise": lambda: random.uniform(100, 200, ROWS),
        "count": lambda: np.arange(1, ROWS + 1),
        "steps": lambda: np.arange(ROWS) / 4,
        "id": lambda: random.permutation(ROWS) + 70_000,
        "group": lambda: random.integers(1, 5, ROWS),
        "flag": lambda: random.integers(0, 2, ROWS),
        "years": lambda: random.integers(2015, 2020, ROWS),
        "date": lambda: pd.date_range("2024-01-01", periods=ROWS),
        "text": lambda: random.choice(["a", "b"], ROWS),
    }
    parts = [each.partition(":") for each in header.split(",")]
    return read_pasted(pd.DataFrame({name: recipes[recipe]() for name, _, recipe in parts}).to_csv(index=False))


@pytest.mark.parametrize(
    ("header", "response", "predictor"),
    [
        ("a:cause,b:effect", "b", "a"),
        ("y:effect,x:cause", "y", "x"),
        ("carat:cause,cut:text,price:effect,x:copy,y:copy,z:copy", "price", "carat"),
        ("Date:date,Open:copy,High:copy,Low:copy,Close:effect,Adj Close:copy,Volume:noise", "Close", "Date"),
        ("Open:copy,High:copy,Close:effect,Volume:noise", "Close", "Volume"),
        ("Time (s):steps,Position (m):copy,Distance (m):effect", "Distance (m)", "Time (s)"),
        ("length:cause,girth:effect,CustomerID:id", "girth", "length"),
        ("length:cause,girth:effect,zipcode:group,lat:noise,lon:noise", "girth", "length"),
        ("No:count,length:cause,girth:effect,sd", "girth", "length"),
        ("Sales:effect,CompPrice:noise,Price:cause,Age:noise", "Sales", "Price"),
        ("selling_price:effect,km:cause,ex_showroom_price", "selling_price", "km"),
        ("educ:cause,wage:effect,lwage:log", "wage", "educ"),
        ("force:cause,Trial 1:copy,Trial 2:effect", "Trial 2", "force"),
        ("economy:effect,mass of car:flag,power:cause,gears:group", "economy", "power"),
        ("year:years,area:cause,rent:effect", "rent", "area"),
        ("Circumference:effect,Age:cause", "Circumference", "Age"),
        ("Hours:count,Recall:noise,Group:group", "Recall", "Hours"),
        ("Hours Studied:cause,Previous Scores,Sleep:noise,Performance:effect", "Performance", "Hours Studied"),
        ("Quantity:cause,Unit price:noise,Total:effect,Member:flag", "Total", "Quantity"),
        ("GRE Score,TOEFL Score:cause,Research:flag,Chance of Admit:effect", "Chance of Admit", "TOEFL Score"),
        ("Date:date,Close/Last:effect,Volume:noise,Open:copy", "Close/Last", "Date"),
        ("acidity:noise,total sulfur:noise,alcohol:cause,quality:effect", "quality", "alcohol"),
        ("ENGINESIZE:cause,COMB_MPG:noise,CO2EMISSIONS:effect", "CO2EMISSIONS", "ENGINESIZE"),
        ("Serial No.:count,Temp:cause,Rentals:effect,Holiday:flag", "Rentals", "Temp"),
    ],
)
def test_guess(header, response, predictor):
    assert guess_columns(table_with(header)) == (response, (predictor,))


def test_a_given_column_is_kept():
    table = table_with("id:id,area:cause,price:effect,noise:noise")
    assert guess_columns(table, response="area") == ("area", ("price",))
    assert guess_columns(table, predictors=("price",))[0] != "price"


def test_bookkeeping():
    table = table_with("row:count,Order ID:id,Day:count,price:id,Number of rooms:group")
    assert [is_bookkeeping(column) for column in table.columns] == [True, True, False, False, False]


def test_a_duration_is_the_outcome_but_a_clock_is_not():
    race = read_pasted("Finish,Age\n3:28:41,44\n3:13:41,23\n3:25:43,38\n3:44:27,51\n")
    log = read_pasted("Level,Time\n4.5,10:00\n3.1,10:10\n3.8,10:20\n5.2,10:30\n")
    assert (guess_columns(race), guess_columns(log)) == (("Finish", ("Age",)), ("Level", ("Time",)))
