"""One position at a table of the Python host, driven through the public API alone."""

from cardrules import host, snap
from tests.spec.wire import setup

# The frontend's clock may have any zero.
_FIRST_MS = -3_000


class Race:
    """Sends messages for one position, before and after it has passed.

    ``following`` is the next position, with the table as it was at the moment of passing.
    """

    def __init__(self, step, began_ms):
        self._table, self._began_ms = step.table, began_ms
        self._deadline_ms = step.deadline_ms
        self._position = step.table.position
        self.state = step.table.state
        self.actions = []
        self.following = None

    @classmethod
    def first(cls, request):
        table = host.new("snap", timing=host.Timing(**request["timing"]), **setup(request))
        return cls(host.tick(table, now_ms=_FIRST_MS), _FIRST_MS)

    @property
    def deadline(self):
        if self.following or self._deadline_ms is None:
            return None
        return self._deadline_ms - self._began_ms

    def deliver(self, arrival):
        now_ms = self._began_ms + arrival["age"]
        if "action" in arrival:
            action = snap.parse_action(arrival["action"])
            times = {key: arrival.get(key) for key in ("at_ms", "touch_ms")}
            act = host.Act(self._position, action, **times)
            step = host.receive(self._table, action.seat, act, now_ms=now_ms)
        else:
            step = host.tick(self._table, now_ms=now_ms)
        self._table, self._deadline_ms = step.table, step.deadline_ms
        answers = []
        for mail in step.mail:
            match mail.message:
                case host.Judged(position=self._position, result=result):
                    answers.append([mail.seat, str(result)])
                case host.Refused(position=self._position, rule=rule):
                    answers.append([mail.seat, rule])
                case host.Update(position=position, played=played):
                    if position == self._position + 1 and mail.seat is None:
                        self.actions = [str(each.action) for each in played]
                        self.following = Race(step, now_ms)
                case other:
                    answers.append([mail.seat, repr(other)])
        answers.sort(key=lambda answer: answer[0])
        return {"answers": answers, "deadline": self.deadline, "passed": bool(self.following)}

    def run_on(self):
        """The answers that go out at the deadline, if there is one."""
        return [] if self.deadline is None else self.deliver({"age": self.deadline})["answers"]
