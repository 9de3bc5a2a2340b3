import Spec.Host.Window

/-! What the host tells the seats that shout and flip. -/

namespace Spec.Host

open Snap

inductive Answer
  | judged (call : Call) (result : Result)
  | refusedCall (call : Call) (rule : Refusal)
  | refusedFlip (seat : Nat) (rule : Refusal)

namespace Table

variable (table : Table)

def results (shouts : List Shout) : List (Call × Result) :=
  (shouts.map (·.call)).zip (table.judge shouts).results

/-- When the window closes, its shouts get their results, and a flip that waited is refused. -/
def answersOnExpiry (race : Race) (age : Nat) : List Answer :=
  match table.isDue race age, race with
  | true, .gathering _ shouts flipAsked =>
    (table.results shouts).map (fun (call, result) => .judged call result) ++
      if flipAsked then [.refusedFlip table.flipper "host.stale"] else []
  | _, _ => []

/-- A shout for a position that has passed is late. If it was judged, it gets that result again. -/
def lateResult (judged : List Shout) (call : Call) : Result :=
  match (table.results judged).find? (·.1.seat == call.seat) with
  | some (first, result) => if first = call then result else .repeated
  | none => .late

/-- A shout at a position that still stands is answered at once, unless it joins the window. -/
def answerShout (gathered : List Shout) (shout : Shout) : Option Answer :=
  match table.state.refusal (.call shout.call) with
  | some rule => some (.refusedCall shout.call rule)
  | none =>
    if hasShouted gathered shout.call.seat then some (.judged shout.call .repeated)
    else (freeResult table.state shout).map (.judged shout.call)

def answerAtOnce : Race → Message → Option Answer
  | _, .tick => none
  | .idle, .shout shout | .flipWaits _, .shout shout => table.answerShout [] shout
  | .gathering _ shouts _, .shout shout => table.answerShout shouts shout
  | .flipped, .shout shout => some (.judged shout.call .late)
  | .judged shouts, .shout shout => some (.judged shout.call (table.lateResult shouts shout.call))
  | .flipped, .flip seat | .judged _, .flip seat => some (.refusedFlip seat "host.stale")
  | race, .flip seat =>
    let waits := race matches .flipWaits _ | .gathering _ _ true
    (table.state.refusal (.flip seat) <|> if waits then some "host.repeated" else none).map
      (.refusedFlip seat)

/-- The answers that go out during `step`. -/
def answersOnStep (race : Race) (arrival : Arrival) : List Answer :=
  let now := table.expire race arrival.age
  table.answersOnExpiry race arrival.age ++ (table.answerAtOnce now arrival.message).toList ++
    table.answersOnExpiry (table.take now arrival) arrival.age

/-- The answers that go out during `run`. -/
def answersOnRun (race : Race) : List Arrival → List Answer
  | [] => table.answersOnExpiry race ((table.deadline race).getD 0)
  | arrival :: later =>
    table.answersOnStep race arrival ++ answersOnRun (table.step race arrival) later

end Table

/-- All that the host answers to the messages for a position. -/
def answers (timing : Timing) (state : State) (arrivals : List Arrival) : List Answer :=
  (snapTable timing state).answersOnRun .idle arrivals

end Spec.Host
