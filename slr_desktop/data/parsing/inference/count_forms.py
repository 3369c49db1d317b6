"""Tells labels that count, such as Week 3 and 2006/07, from labels that only name, such as Plan 2."""

import re
from collections import Counter
from itertools import pairwise

from slr_desktop.data.parsing.calendar import ENGLISH_MONTHS, MONTH_BY_NAME
from slr_desktop.data.parsing.counts import FISCAL_YEAR, NUMBERED, span_of
from slr_desktop.data.parsing.inference.sample import Sample
from slr_desktop.data.parsing.notation import Form
from slr_desktop.data.parsing.strings import PLAIN_CHARACTERS

WEEK_WORDS = "week|wk|woche|kw|cw|semaine|semana|settimana"
_CALENDAR_WORDS = (
    f"{WEEK_WORDS}|day|month|year|yr|hour|minute|tag|monat|jahr|jour|mois|année|día|dia|mes|mês|año|ano"
    "|giorno|mese|anno|dag|maand|jaar"
)
# These often name groups, with several rows to each. They count only where each has one row.
_PERIOD_WORDS = "quarter|qtr|period|season|semester|term|sprint|epoch|generation|cycle"
_SEQUENCE_WORDS = (
    f"{_PERIOD_WORDS}|round|session|trial|run|attempt|test|reading|visit|wave|lap|step|iteration|episode|game|match"
    "|level|grade|stage"
)
_INITIALS = {"w": WEEK_WORDS, "d": "day", "m": "month", "y": "year", "q": "quarter|qtr", "p": "period"}
_YEAR_NAMES = "year|yr|fy|season|jahr|saison|année|año|temporada"
_FEWEST = 3
_MOST_IN_A_SPAN = 10


def counting_form(sample: Sample, *, insist: bool = False) -> Form | None:
    """With `insist`, the user has said that the column holds numbers."""
    if not sample.texts:
        return None
    if _are_fiscal_years(sample):
        return Form.FISCAL_YEAR
    if (months := month_numbers(sample)) and (insist or _are_a_series(months, sample)):
        return Form.MONTH_NAME
    numbered = sample.matches(NUMBERED, share=0.7)
    if len({each["word"] for each in numbered}) == 1 and (insist or _do_count(numbered, sample)):
        return Form.NUMBERED
    return None


def counts_time(label: str) -> bool:
    """Whether a label such as Week 3 counts time, unlike Trial 3."""
    word = re.sub(r"[\W\d_]", "", label).lower()
    return word in _INITIALS or re.fullmatch(f"{_CALENDAR_WORDS}|{_PERIOD_WORDS}", word) is not None


def spellings_of(sample: Sample, form: Form) -> tuple[str, ...]:
    texts = [text.translate(PLAIN_CHARACTERS) for text in sample.texts]
    if form is Form.MONTH_NAME:
        found = {_month(text): text for text, _ in reversed(Counter(texts).most_common()) if _month(text)}
        are_short = all(len(text.rstrip(".")) <= 4 for text in found.values())
        unseen = [name[:3] if are_short else name for name in ENGLISH_MONTHS]
        return tuple(found.get(month, name) for month, name in enumerate(unseen, start=1))
    pattern = NUMBERED if form is Form.NUMBERED else FISCAL_YEAR
    models = [text for text in texts if pattern.fullmatch(text.lower()) and not text.isdigit()]
    padded = [text for text in models if form is Form.NUMBERED and re.search(r"\D0\d", text)]
    return tuple(re.sub(r"(?<=\d)[a-zA-Z]$", "", text) for text in (padded or models)[:1])


def month_numbers(sample: Sample) -> list[int]:
    """Empty unless the column holds names of months."""
    months = [month for cell in sample.written if (month := _month(cell))]
    return months if sample.is_most(len(months), share=0.7) else []


def _month(cell: str) -> int | None:
    return MONTH_BY_NAME.get(cell.lower().removesuffix("."))


def _are_a_series(months: list[int], sample: Sample) -> bool:
    """One row to a month. Where months recur in no order they are seasons, and so categories."""
    if len(set(months)) < _FEWEST or not sample.is_whole:
        return False
    steps = {(later - earlier) % 12 for earlier, later in pairwise(months)}
    return len(set(months)) == len(months) or len(steps) == 1


def _do_count(numbered: list[re.Match[str]], sample: Sample) -> bool:
    word, distinct = numbered[0]["word"], {each["number"] for each in numbered}
    if len(distinct) < _FEWEST:
        return False
    if re.fullmatch(_CALENDAR_WORDS, word):
        return True
    is_initial = word in _INITIALS and sample.is_named(_INITIALS[word])
    if is_initial and word not in ("q", "p"):
        return True
    one_row_each = len(distinct) == len(numbered)
    return one_row_each and (is_initial or re.fullmatch(_SEQUENCE_WORDS, word) is not None)


def _are_fiscal_years(sample: Sample) -> bool:
    years = sample.matches(FISCAL_YEAR, share=0.7)
    if len({each["first"] for each in years}) < 2:
        return False
    in_full = [int(each["first"]) for each in years if len(each["first"]) == 4]
    if not all(1500 <= year <= 2200 for year in in_full):
        return False
    spans = {span_of(each[0]) for each in years if each["last"]}
    if len(spans) > 1:
        return False
    if sample.is_most(sum(1 for each in years if each["word"]), share=0.7):
        return True
    if not spans:  # 2022A, 2023E: actual and estimated
        return len(in_full) == len(years) and all(each["status"] for each in years)
    if not sample.is_most(sum(1 for each in years if each["last"]), share=0.5):
        return False
    if all(len(each["last"]) == 4 for each in years if each["last"]):
        return 1 <= min(spans) <= _MOST_IN_A_SPAN
    return spans == {1} and (len(in_full) == len(years) or sample.is_named(_YEAR_NAMES))
