"""What a column seems to be for, going by its name and a sample of its values."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from slr_desktop.data.parsing.inference.count_forms import counts_time
from slr_desktop.data.parsing.inference.sample import name_says
from slr_desktop.data.parsing.notation import COUNTING_FORMS, Form, Kind
from slr_desktop.data.parsing.times import HOUR
from slr_desktop.data.table.column import Column, read_text
from slr_desktop.support.arrays import Floats, Ints


class Outcome(IntEnum):
    """How strongly a name says that its column is what one predicts."""

    NONE = 0
    POSSIBLE = 1
    LIKELY = 2
    BOTTOM_LINE = 3  # beside these, even a price is a cause
    DECLARED = 4


_OUTCOMES = {
    Outcome.DECLARED: r"y\d?|target|response|outcome|label",
    Outcome.BOTTOM_LINE: "salary|wages?|earnings|sales|revenue|profit|demand|sold|umsatz|gehalt|ventes|ventas|salario",
    Outcome.LIKELY: (
        "prices?|saleprice|rent|charges|fare|tip|close|closing|scores?|grade|marks|gpa|yield|output|result|mpg"
        "|absorbance|abs|signal|peak area|intensity|od|consumption|expectancy|emissions"
        "|preis|miete|prix|precio|prezzo|preço"
    ),
    Outcome.POSSIBLE: (
        "costs?|expenditures?|expenses|cases|deaths|births|visits|visitors|rentals|orders|rating|quality|satisfaction"
        "|strength|calories|anomaly|finish|duration|pace|weight|mass|chance|probability"
        "|(?:mean|average|value|total|amount|count|cnt|annual)$"
    ),
}
# With one of these, a price or a score is an earlier or a rival one, and so a predictor.
_BEFOREHAND = (
    r"lag\w*|prev\w*|prior|past|old|initial|baseline|original|list|unit (?:price|cost)|ex|comp|competitors?|pre|midterm"
    r"|ads?|advertising|marketing|last (?:year|month|week)|body"
)
# With one of these, it is a variant that gives way to the plain one.
_VARIANT = r"new|min|max|low|high|open|adj\w*|log|ln|per|index|rank"
_CAUSES = (
    r"x\d?|age|dose|dosage|conc|concentration|dilution|standard|load|hours|experience|exper|tenure|education|size"
    r"|area|sqft|mileage|spend|budget|advert\w*|wavelength|depth|altitude|elevation|alter|edad"
)
_TIME = "t|time|elapsed|seconds|secs?|minutes|day|days|week|month|quarter|hour|period|epoch|cycle|zeit|tag|temps|tiempo"
_YEAR = "year|yr|yyyy|jahr|année|año|anno|jaar"
_CLOCK = "start|end|clock|timestamp|arrival|departure|uhrzeit|elapsed"
_BY_PRODUCT = r"unc|uncertainty|err|error|sd|se|sem|std|stdev|stddev|sigma|flag|weights|ci|qc|^n$|obs|sample ?size"
_ROW_NUMBER = r"index|idx|row|rownames|unnamed|serial|no|nr|num|number|sno|#|rank|pos|place|case"
_IDENTIFIER = (
    r"id|ids|uid|key|code|zip|zipcode|postcode|pincode|fips|phone|isbn|sku|bib"
    r"|^(?:subject|participant|patient|person|student|customer|sample|station|store|plot|block|batch|family|rep\w*)$"
)
_BETWEEN_JOINED_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])")  # salePrice, x1, 2nd
_FIRST_ROWS = 100


@dataclass(frozen=True, eq=False)
class Candidate:
    column: Column
    values: Floats  # of the same rows in every column
    position: int

    @classmethod
    def of_rows(cls, column: Column, rows: Ints, position: int) -> Candidate:
        """A column whose notation is in doubt has no values yet, so it is read in the likelier way."""
        cells = column.take(rows)
        if column.in_doubt:
            cells = read_text(cells.without_unused_labels(), column.notation)
        return cls(column, cells.numbers, position)

    @property
    def name(self) -> str:
        return self.column.name

    @cached_property
    def present(self) -> Floats:
        return self.values[~np.isnan(self.values)]

    @cached_property
    def distinct(self) -> Floats:
        return np.unique(self.present)

    @cached_property
    def words(self) -> list[str]:
        """Of the name, without a unit in brackets."""
        without_unit = re.sub(r"\s*[(\[].*", "", self.name)
        spaced = _BETWEEN_JOINED_WORDS.sub(" ", without_unit)
        return re.findall(r"[^\W_]+", spaced.casefold())

    @property
    def is_constant(self) -> bool:
        return len(self.distinct) < 2

    @property
    def is_well_filled(self) -> bool:
        return len(self.present) >= 0.7 * len(self.values)

    @property
    def is_yes_or_no(self) -> bool:
        return len(self.distinct) == 2 and len(self.present) > 4

    @property
    def has_few_levels(self) -> bool:
        """Such as a code for a group, or the settings of an experiment."""
        return len(self.distinct) <= min(15, len(self.present) / 3)

    @property
    def is_by_product(self) -> bool:
        return self.is_named(_BY_PRODUCT)

    @property
    def is_cause(self) -> bool:
        return self.is_named(_CAUSES) and self.outcome < Outcome.LIKELY

    @property
    def is_coordinate(self) -> bool:
        return self.is_named("latitude|longitude|lat|lon|lng")

    @property
    def is_named_as_an_identifier(self) -> bool:
        """For a text. A plot, a store or a postcode is a category like any other."""
        return self.is_named("id|ids|uid|key|isbn|sku|phone|^(?:subject|participant|patient|person|student|customer)$")

    @property
    def is_named_as_a_year(self) -> bool:
        return self.is_named(_YEAR)

    @property
    def is_calendar_year(self) -> bool:
        """Years that are counted from 0 or 1 are none, and nor are days or prices that happen to be near 2,000."""
        if self.column.kind is not Kind.NUMBER or not len(self.present):
            return False
        low, high = self.distinct[0], self.distinct[-1]
        is_called_so = name_says(" ".join(self.words), f"^(?:{_YEAR})$") and low > 1
        are_recent_years = bool(np.all(self.distinct % 1 == 0)) and low >= 1900 and high <= 2100
        return bool(is_called_so or are_recent_years or self._are_years())

    @cached_property
    def is_identifier(self) -> bool:
        if self.column.kind is not Kind.NUMBER or self.is_time:
            return False
        if self.is_coordinate:
            return True
        are_whole = bool(np.all(self.present % 1 == 0))
        is_unique = len(self.distinct) == len(self.present)
        numbers_the_rows = is_unique and self.is_named(_ROW_NUMBER) and not self.is_named("of|de")
        are_long_codes = is_unique and len(self.present) > 5 and self._are_codes_of_one_length()
        return are_whole and (self.is_named(_IDENTIFIER) or numbers_the_rows or are_long_codes)

    @cached_property
    def is_counter(self) -> bool:
        start = self.column.take(np.arange(min(self.column.length, _FIRST_ROWS))).numbers
        counts_rows = len(start) > 2 and start[0] in (0, 1) and bool(np.all(np.diff(start) == 1))
        return counts_rows and not self.is_time and not self.is_cause and self.outcome is Outcome.NONE

    @cached_property
    def is_time(self) -> bool:
        """When a row was observed, as opposed to how long something took."""
        notation = self.column.notation
        if notation.form is Form.NUMBERED:
            return counts_time("".join(notation.spellings))
        if notation.kind is Kind.DATE or notation.form in (*COUNTING_FORMS, Form.OVERNIGHT):
            return True
        if not len(self.present):
            return False
        if notation.kind is Kind.TIME:
            is_log = self.is_evenly_spaced or (self.is_in_order and self.position <= 1 and self._are_times_of_day())
            return is_log or self.is_named(_CLOCK) or (self.position == 0 and self.is_in_order)
        if self._are_years():
            return True
        is_set_in_advance = self.is_in_order or len(self.distinct) <= len(self.present) / 3 or self.position == 0
        is_time_word = bool(self.words) and name_says(self.words[0], f"{_TIME}|{_YEAR}|date")
        return is_time_word and is_set_in_advance and not self._is_result_in_time()

    @property
    def is_duration(self) -> bool:
        return self.column.kind is Kind.TIME and not self.is_time

    @property
    def is_set_by_hand(self) -> bool:
        """The first column, in order: the settings at which the rest was measured."""
        return self.position == 0 and len(self.present) > 3 and self.is_in_order and self.present[0] < self.present[-1]

    @cached_property
    def is_in_order(self) -> bool:
        earlier, later = self.present[:-1], self.present[1:]
        return bool(np.all(later >= earlier) or np.all(later <= earlier))

    @cached_property
    def is_evenly_spaced(self) -> bool:
        steps = np.diff(self.distinct)
        return len(steps) > 2 and bool(np.mean(np.isclose(steps, np.median(steps), rtol=0.02, atol=0)) >= 0.9)

    @cached_property
    def outcome(self) -> Outcome:
        words = " ".join(self.words)
        named = (level for level, pattern in _OUTCOMES.items() if name_says(words, pattern))
        level = next(named, Outcome.NONE)
        has_several_words = len([word for word in self.words if not word.isdigit()]) > 1
        if level is Outcome.DECLARED and has_several_words:
            level = Outcome.LIKELY  # response time, accel y
        if self.is_duration:
            is_race = self.is_named("time|finish|result|pace|zeit") and not self._are_times_of_day()
            return max(level, Outcome.LIKELY if is_race else Outcome.NONE)
        return Outcome.NONE if name_says(words, _BEFOREHAND) else level

    @property
    def is_variant(self) -> bool:
        return name_says(" ".join(self.words), _VARIANT)

    def is_named(self, words: str) -> bool:
        return name_says(self.name, words)

    def _are_times_of_day(self) -> bool:
        return bool(np.all(self.distinct >= 6 * HOUR))

    def _are_years(self) -> bool:
        in_range = self.distinct[0] >= 1500 and self.distinct[-1] <= 2200
        is_series = self.is_in_order and self.is_evenly_spaced and self.distinct[1] - self.distinct[0] <= 10
        is_unnamed = self.name.startswith("Column ") and bool(np.all(self.present % 1 == 0))
        return bool(in_range and (self.is_named(f"{_YEAR}|date") or is_unnamed or is_series))

    def _is_result_in_time(self) -> bool:
        """A table may be sorted by the time taken, but that is neither its first column nor in round steps."""
        is_plain_time = self.words[0] in ("time", "t", "seconds", "minutes")
        has_many_values = len(self.distinct) > len(self.present) / 3
        follows_a_value = self.position > 1 or (self.position == 1 and self.words[0] == "t")
        return is_plain_time and follows_a_value and has_many_values and not self.is_evenly_spaced

    def _are_codes_of_one_length(self) -> bool:
        """Long numbers that differ only in their last digits."""
        low, high = self.distinct[0], self.distinct[-1]
        return bool(low >= 1e6 and high - low < low / 1000 and self.position == 0 and not self.is_in_order)
