"""The error that every check raises."""

from .. import CardRulesError, FormatError, records


class BrokenInvariant(CardRulesError, AssertionError):
    """A check has failed. If an exception made it fail, that is its ``__cause__``."""

    invariant: str
    """The id of the invariant."""
    message: str
    """What is wrong, and where. Its wording may change."""
    record: records.Record | None
    """A game that ends at the fault; ``None`` from :func:`check_state` and :func:`check_step`."""

    def __init__(self, invariant: str, message: str, record: records.Record | None = None) -> None:
        super().__init__(invariant, message)
        self.invariant = invariant
        self.message = message
        self.record = record

    def __str__(self) -> str:
        summary = f"{self.invariant} is broken: {self.message}"
        if self.record is None:
            return summary
        try:
            text = records.dumps(self.record).rstrip()
        except FormatError:  # the fault may be an option that cannot be saved
            text = repr(self.record)
        return f"{summary}\n\nThis record replays it:\n\n{text}"
