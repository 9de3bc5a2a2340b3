import Spec.Snap.Judge

/-! The host's window, at one position of Snap: which shouts are judged together, and when a flip
is made. Times are whole milliseconds, and an *age* is the host's time since the position began. -/

namespace Spec.Host

open Snap

structure Timing where
  windowMs : Nat := 500
  reactMs : Nat := 1000
  /-- How long a seat has before the host flips for it. -/
  turnMs : Option Nat := none

/-- A position, how long the host waits at it, and who rules on the shouts. -/
structure Table where
  timing : Timing
  state : State
  judge : List Shout → Judgement

inductive Message
  /-- With the times that the client claims. -/
  | shout (shout : Shout)
  | flip (seat : Nat)
  /-- Only time has passed. -/
  | tick

structure Arrival where
  age : Nat
  message : Message

/-- A call without a time of its own has that of its touch, or else of its arrival, for both. -/
def untimed (call : Call) (touchMs : Option Int) (age : Nat) : Shout :=
  { call, atMs := touchMs.getD age, touchMs := some (touchMs.getD age) }

/-- How far a position has got. After `flipped` or `judged` it has passed. -/
inductive Race
  | idle
  | flipWaits (closes : Nat)
  | gathering (closes : Nat) (shouts : List Shout) (flipAsked : Bool)
  | flipped
  | judged (shouts : List Shout)
  deriving DecidableEq

/-- Each of a shout's times counts as no less than its arrival, less one window. -/
def Timing.believe (timing : Timing) (age : Nat) (shout : Shout) : Shout :=
  let earliest : Int := age - timing.windowMs
  { shout with atMs := max shout.atMs earliest, touchMs := shout.touchMs.map (max · earliest) }

/-- The result of a free call: a void one, or a wrong one with nothing to lose. -/
def freeResult (state : State) (shout : Shout) : Option Result :=
  match state.verdict shout.call with
  | .void => some .void
  | .wrong => if state.call shout.call = state then some .wrong else none
  | .wins _ => if state.rules.needTouch ∧ shout.touchMs = none then some .void else none

def hasShouted (shouts : List Shout) (seat : Nat) : Bool := shouts.any (·.call.seat == seat)

namespace Table

variable (table : Table)

def flipper : Nat := table.state.nextFlipper.getD 0

/-- `tie` lengthens the window, by at most a second. -/
def windowLength : Nat := table.timing.windowMs + min (table.state.rules.tie.getD 0) 1000

/-- While a match shows, a flip counts as asked for no sooner than `reactMs`, and waits a window. -/
def flipDue (asked : Nat) : Nat :=
  if table.state.matchShows then max asked table.timing.reactMs + table.timing.windowMs else asked

/-- The age at which the host acts unasked. -/
def deadline : Race → Option Nat
  | .idle => if table.state.turn.isSome then table.timing.turnMs.map table.flipDue else none
  | .flipWaits closes | .gathering closes .. => some closes
  | .flipped | .judged _ => none

def isDue (race : Race) (age : Nat) : Bool := (table.deadline race).any (· ≤ age)

/-- At the deadline the shouts are judged, or with none the flip is made. -/
def expire (race : Race) (age : Nat) : Race :=
  if table.isDue race age then
    match race with
    | .gathering _ shouts _ => .judged shouts
    | _ => .flipped
  else race

/-- The shout is allowed, and is not free. -/
def admits (shout : Shout) : Bool :=
  (table.state.refusal (.call shout.call)).isNone && (freeResult table.state shout).isNone

/-- A shout joins the window, which closes at once if every seat still in has now shouted. -/
def gather (closes : Nat) (shouts : List Shout) (flipAsked : Bool) (age : Nat) (shout : Shout) :
    Race :=
  let shouts := shouts ++ [table.timing.believe age shout]
  .gathering (if table.state.seatsIn.all (hasShouted shouts) then age else closes) shouts flipAsked

/-- The first shout opens the window, and each seat's first joins it. A flip waits its time. -/
def take (race : Race) (arrival : Arrival) : Race :=
  let age := arrival.age
  match arrival.message with
  | .shout shout =>
    if !table.admits shout then race
    else match race with
      | .idle => table.gather (age + table.windowLength) [] false age shout
      | .flipWaits _ => table.gather (age + table.windowLength) [] true age shout
      | .gathering closes shouts flipAsked =>
        if hasShouted shouts shout.call.seat then race
        else table.gather closes shouts flipAsked age shout
      | .flipped | .judged _ => race
  | .flip seat =>
    if (table.state.refusal (.flip seat)).isSome then race
    else match race with
      | .idle => .flipWaits (table.flipDue age)
      | .gathering closes shouts _ => .gathering closes shouts true
      | _ => race
  | .tick => race

/-- What was due is done, the message is taken, and what that made due is done. -/
def step (race : Race) (arrival : Arrival) : Race :=
  table.expire (table.take (table.expire race arrival.age) arrival) arrival.age

/-- The messages arrive, and then the clock runs on to any deadline. -/
def run (race : Race) : List Arrival → Race
  | [] => table.expire race ((table.deadline race).getD 0)
  | arrival :: later => run (table.step race arrival) later

def actionsAfter : Race → List Action
  | .flipped => [.flip table.flipper]
  | .judged shouts => (table.judge shouts).actions
  | _ => []

end Table

/-- The table of a real host. -/
def snapTable (timing : Timing) (state : State) : Table := ⟨timing, state, state.judge⟩

/-- The actions with which the host leaves a position, given all the messages that answer it. -/
def actions (timing : Timing) (state : State) (arrivals : List Arrival) : List Action :=
  let table := snapTable timing state
  table.actionsAfter (table.run .idle arrivals)

end Spec.Host
