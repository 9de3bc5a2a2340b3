import Spec.Host.Window

/-! The words in which fairness over a network is stated. Nothing here says how the host keeps its
window. A *schedule* is all the messages that answer one position, as they arrive. -/

namespace Spec.Host

open Snap

/-- The host's clock does not go back. -/
abbrev InOrder (schedule : List Arrival) : Prop := schedule.Pairwise (·.age ≤ ·.age)

/-- The shout is not refused, and is not free: it is not void, nor a win that lacks the touch that
it needs, nor wrong with nothing to lose. -/
abbrev Matters (state : State) (shout : Shout) : Prop :=
  state.refusal (.call shout.call) = none ∧ state.verdict shout.call ≠ .void ∧
    if state.verdict shout.call = .wrong then state.call shout.call ≠ state
    else state.rules.needTouch → shout.touchMs.isSome

/-- A shout with the times that it claims, and the age at which it arrived. -/
structure Arrived where
  age : Nat
  shout : Shout

/-- The shouts that matter, as they arrive. -/
def shoutsIn (state : State) (schedule : List Arrival) : List Arrived :=
  schedule.filterMap fun
    | ⟨age, .shout shout⟩ => if Matters state shout then some ⟨age, shout⟩ else none
    | _ => none

/-- The first shout, and those that arrive less than `length` after it. -/
def inTime (length : Nat) : List Arrived → List Arrived
  | [] => []
  | first :: later => first :: later.filter (·.age < first.age + length)

def firstOfEachSeat : List Shout → List Shout
  | [] => []
  | first :: later => first :: (firstOfEachSeat later).filter (·.call.seat ≠ first.call.seat)

/-- Under `tie`, how close counts as the same time. -/
def withinMs (state : State) : Nat := state.rules.tie.getD 0

/-- The shout claims its true times, and is sent once both the word and any touch are made. Its
round trip, plus the gap between those two, is strictly under the window. -/
def Honest (timing : Timing) (arrived : Arrived) : Prop :=
  let word := arrived.shout.atMs
  let touch := arrived.shout.touchMs.getD word
  ∃ roundTrip : Nat, arrived.age = max word touch + roundTrip ∧
    roundTrip + (word - touch).natAbs < timing.windowMs

/-- A seat that shouts again does not overtake its own earlier shout. -/
abbrev EachSeatInOrder (shouts : List Arrived) : Prop :=
  shouts.Pairwise fun first later =>
    first.shout.call.seat = later.shout.call.seat → first.shout.atMs ≤ later.shout.atMs

/-- No flip came first. -/
abbrev NoFlip (actions : List Action) : Prop := ∀ action ∈ actions, !action matches .flip _

/-- The actions that a schedule comes to, in the model or in a wrong one. -/
abbrev Host := Timing → State → List Arrival → List Action

end Spec.Host
