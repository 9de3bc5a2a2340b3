import Spec.Host

/-! The words in which the host's theorems are stated. They speak of the messages alone, and not of
what the model keeps. A *schedule* is the messages so far that answer one position, as they came. -/

namespace Spec.Host

open Snap

/-- What comes of a schedule, in the model or in a wrong one. -/
abbrev Host := Position → List Arrival → Progress

/-- Ages do not go back. -/
abbrev InOrder (schedule : List Arrival) : Prop := schedule.Pairwise (·.age ≤ ·.age)

/-- A shout with the times that it claims, and the age at which it arrived. -/
structure Arrived where
  age : Nat
  shout : Shout
  deriving DecidableEq

abbrev Arrived.seat (arrived : Arrived) : Nat := arrived.shout.call.seat

/-- When the seat touched, or else when it called. -/
abbrev Arrived.touch (arrived : Arrived) : Int := arrived.shout.touchMs.getD arrived.shout.atMs

/-- The later of the two times that the shout claims. -/
def Arrived.claim (arrived : Arrived) : Int := max arrived.shout.atMs arrived.touch

/-- The shout with the times that count: none is earlier than its arrival, less one window. -/
def counted (pos : Position) (arrived : Arrived) : Shout :=
  let earliest : Int := arrived.age - pos.timing.windowMs
  ⟨arrived.shout.call, max arrived.shout.atMs earliest, arrived.shout.touchMs.map (max · earliest)⟩

def sent (schedule : List Arrival) : List Arrived :=
  schedule.filterMap fun
    | ⟨age, .shout shout⟩ => some ⟨age, shout⟩
    | _ => none

/-! ## Which shouts race -/

/-- The shout is not refused, and is not free: it is not void, nor a win that lacks the touch that
it needs, nor wrong with nothing to lose. -/
abbrev Matters (state : State) (shout : Shout) : Prop :=
  state.refusal (.call shout.call) = none ∧ state.verdict shout.call ≠ .void ∧
    if state.verdict shout.call = .wrong then state.call shout.call ≠ state
    else state.rules.needTouch → shout.touchMs.isSome

/-- The shout is allowed but wrong, and was made or arrived before the grace ended. -/
def InGrace (pos : Position) (arrived : Arrived) : Prop :=
  pos.state.refusal (.call arrived.shout.call) = none ∧
    pos.state.verdict arrived.shout.call = .wrong ∧
    ∃ grace ∈ pos.grace, min (counted pos arrived).atMs arrived.age < grace.untilMs
  deriving Decidable

/-- A card has been flipped since the race, and the seat has had its one free call: at an earlier
position, or among the shouts `before`. -/
def Spent (pos : Position) (before : List Arrived) (seat : Nat) : Prop :=
  ∃ grace ∈ pos.grace, seat ∈ grace.used ∨
    grace.flipped ∧ ∃ arrived ∈ before, arrived.seat = seat ∧ InGrace pos arrived
  deriving Decidable

abbrev Excused (pos : Position) (before : List Arrived) (arrived : Arrived) : Prop :=
  InGrace pos arrived ∧ ¬Spent pos before arrived.seat

/-- The shouts that race: those that matter and are not excused, as they arrive. -/
def racing (pos : Position) (schedule : List Arrival) : List Arrived :=
  (sent schedule).zipIdx.filterMap fun (arrived, place) =>
    if Matters pos.state arrived.shout ∧ ¬Excused pos ((sent schedule).take place) arrived
    then some arrived else none

/-! ## The window -/

/-- Under `tie`, how close counts as the same time. -/
def withinMs (state : State) : Nat := state.rules.tie.getD 0

/-- A shout keeps the window open for `windowMs`, and up to a second of `withinMs`, from its
opening. If it claims a time still to come, that runs from this time, up to `reactMs` later. -/
def keepsOpen (pos : Position) (opened : Nat) (arrived : Arrived) : Nat :=
  (if arrived.age < arrived.claim then min arrived.claim.toNat (opened + pos.timing.reactMs)
    else opened) + pos.timing.windowMs + min (withinMs pos.state) 1000

/-- When a window with these shouts closes. The first opened it. -/
def closesAt (pos : Position) : List Arrived → Nat
  | [] => 0
  | first :: later => ((first :: later).map (keepsOpen pos first.age)).foldl max 0

/-- Each seat's first shout, if it opens the window or arrives before that has closed. -/
def inTime (pos : Position) (shouts : List Arrived) : List Arrived :=
  shouts.foldl (init := []) fun window next =>
    if (window = [] ∨ next.age < closesAt pos window) ∧ next.seat ∉ window.map (·.seat)
    then window ++ [next] else window

/-- The shouts that are to be judged, with the times that count. -/
def toJudge (pos : Position) (schedule : List Arrival) : List Shout :=
  (inTime pos (racing pos schedule)).map (counted pos)

/-- The call of each of those, with the judge's result. -/
def ruling (pos : Position) (schedule : List Arrival) : List (Call × Result) :=
  ((toJudge pos schedule).map (·.call)).zip (pos.state.judge (toJudge pos schedule)).results

/-! ## Flips -/

/-- The ages at which the seat in turn asks to flip. -/
def flipsAsked (pos : Position) (schedule : List Arrival) : List Nat :=
  schedule.filterMap fun
    | ⟨age, .flip seat⟩ => if pos.state.turn = some seat then some age else none
    | _ => none

/-- When a flip is due that was `asked` for at this age: at once, unless a match shows. -/
def dueAt (pos : Position) (asked : Nat) : Nat :=
  if pos.state.matchShows then max asked pos.timing.reactMs + pos.timing.windowMs else asked

abbrev NoFlip (actions : List Action) : Prop := ∀ action ∈ actions, !action matches .flip _

/-- The position has passed, and not by a flip. -/
abbrev Raced (actions : List Action) : Prop := actions ≠ [] ∧ NoFlip actions

/-! ## Honesty -/

/-- The conditions of fairness for a shout that claims its true times. It arrives less than a window
after the earlier of them: its round trip, plus any gap between word and touch, is strictly under
`windowMs`. It may be sent ahead of its time, as a bot's is, by up to `reactMs`. -/
def Honest (timing : Timing) (arrived : Arrived) : Prop :=
  arrived.age < min arrived.shout.atMs arrived.touch + timing.windowMs ∧
    arrived.claim ≤ arrived.age + timing.reactMs
  deriving Decidable

/-- A seat that shouts again does not overtake its own earlier shout. -/
abbrev EachSeatInOrder (shouts : List Arrived) : Prop :=
  shouts.Pairwise fun first later => first.seat = later.seat → first.shout.atMs ≤ later.shout.atMs

end Spec.Host
