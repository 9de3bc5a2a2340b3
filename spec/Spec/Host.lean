import Spec.Snap.Judge

/-! The host, at one position of Snap: which shouts are judged together, when a flip is made, and
what each seat is told. Times are whole milliseconds, and an *age* is the host's time since the
position began. All that a position hands on to the next, besides the cards, is its grace. -/

namespace Spec.Host

open Snap

structure Timing where
  windowMs : Nat := 500
  reactMs : Nat := 1000
  /-- How long a seat has before the host flips for it. -/
  turnMs : Option Nat := none

/-- The time after a race in which a wrong call is only late. -/
structure Grace where
  /-- The age at which it ends. -/
  untilMs : Nat
  /-- A card has been flipped since the race, so each seat is excused once only. -/
  flipped : Bool := false
  used : List Nat := []
  deriving DecidableEq

/-- A position as it begins. -/
structure Position where
  state : State
  timing : Timing := {}
  grace : Option Grace := none

inductive Message
  /-- With the times that the client claims. -/
  | shout (shout : Shout)
  | flip (seat : Nat)
  /-- Only time has passed. -/
  | tick

structure Arrival where
  age : Nat
  message : Message

inductive Answer
  | judged (call : Call) (result : Result)
  | refused (action : Action) (rule : Refusal)
  deriving DecidableEq

/-- What a host has done with the messages so far. -/
structure Progress where
  /-- The actions with which the position has passed. While it stands there are none. -/
  actions : List Action
  answers : List Answer
  /-- The age at which the host asks for a tick. -/
  deadline : Option Nat
  /-- Once the position has passed, the grace with which the next begins. -/
  grace : Option Grace

/-- What the model keeps from one message to the next. -/
structure Race where
  grace : Option Grace
  /-- When the flip that was asked for may be made. -/
  flipDue : Option Nat := none
  /-- The shouts in the window, with the times that count. -/
  shouts : List Shout := []
  opened : Nat := 0
  closes : Nat := 0
  passed : Bool := false
  answers : List Answer := []

/-- The shout that a client's call makes. No time is less than 0. A call without a time of its own
has that of its touch, or else of its arrival, for both. -/
def shoutOf (call : Call) (atMs touchMs : Option Int) (age : Nat) : Shout :=
  let touchMs := touchMs.map (max · 0)
  match atMs with
  | some atMs => { call, atMs := max atMs 0, touchMs }
  | none => { call, atMs := touchMs.getD age, touchMs := some (touchMs.getD age) }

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

def Grace.covers (grace : Grace) (age : Nat) (shout : Shout) : Bool :=
  min shout.atMs age < grace.untilMs && shout.call.seat ∉ grace.used

def Grace.spend (grace : Grace) (seat : Nat) : Grace :=
  if grace.flipped then { grace with used := seat :: grace.used } else grace

def Grace.afterFlip (grace : Grace) (age : Nat) : Option Grace :=
  if age < grace.untilMs then some { grace with untilMs := grace.untilMs - age, flipped := true }
  else none

def Position.flipper (pos : Position) : Nat := pos.state.turn.getD 0

/-- `tie` lengthens the window, by at most a second. -/
def Position.windowLength (pos : Position) : Nat :=
  pos.timing.windowMs + min (pos.state.rules.tie.getD 0) 1000

/-- While a match shows, a flip counts as asked for no sooner than `reactMs`, and waits a window. -/
def Position.flipDue (pos : Position) (asked : Nat) : Nat :=
  if pos.state.matchShows then max asked pos.timing.reactMs + pos.timing.windowMs else asked

namespace Race

variable (race : Race) (pos : Position) (judge : List Shout → Judgement)

def tell (answer : Answer) : Race := { race with answers := race.answers ++ [answer] }

def results : List (Call × Result) := (race.shouts.map (·.call)).zip (judge race.shouts).results

def deadline : Option Nat :=
  if race.passed then none
  else if race.shouts ≠ [] then some race.closes
  else race.flipDue.or (if pos.state.turn.isSome then pos.timing.turnMs.map pos.flipDue else none)

/-- The deadline has come, or every seat still in has shouted. -/
def isDue (age : Nat) : Bool :=
  (race.deadline pos).any (· ≤ age) ||
    !race.passed && race.shouts ≠ [] && pos.state.seatsIn.all (hasShouted race.shouts)

/-- With no shout the flip is made, and the grace runs on. Otherwise the shouts get their results, a
flip that waited is refused, and a new grace begins. -/
def close (age : Nat) : Race :=
  if race.shouts = [] then { race with passed := true, grace := race.grace.bind (·.afterFlip age) }
  else
    { race with
      passed := true
      grace := some { untilMs := pos.timing.reactMs }
      answers := race.answers
        ++ (race.results judge).map (fun (call, result) => .judged call result)
        ++ if race.flipDue.isSome then [.refused (.flip pos.flipper) "host.stale"] else [] }

def expire (age : Nat) : Race := if race.isDue pos age then race.close pos judge age else race

/-- The first shout opens the window. One that claims a time still to come keeps it open as if it
had arrived then, but no later than `reactMs` after the first. -/
def gather (age : Nat) (shout : Shout) : Race :=
  let opened := if race.shouts = [] then age else race.opened
  let closes := if race.shouts = [] then age + pos.windowLength else race.closes
  let claim := (max shout.atMs (shout.touchMs.getD shout.atMs)).toNat
  { race with
    shouts := race.shouts ++ [shout]
    opened
    closes :=
      if age < claim then max closes (min claim (opened + pos.timing.reactMs) + pos.windowLength)
      else closes }

/-- A shout for a position that has passed is late. If it was judged, it gets that result again. -/
def lateResult (call : Call) : Result :=
  match (race.results judge).find? (·.1.seat == call.seat) with
  | some (first, result) => if first = call then result else .repeated
  | none => .late

/-- A shout, with the times that count, is answered at once or else joins the window. -/
def hear (age : Nat) (shout : Shout) : Race :=
  let call := shout.call
  if race.passed then race.tell (.judged call (race.lateResult judge call))
  else match pos.state.refusal (.call call) with
    | some rule => race.tell (.refused (.call call) rule)
    | none =>
      if hasShouted race.shouts call.seat then race.tell (.judged call .repeated)
      else if pos.state.verdict call = .wrong ∧ race.grace.any (·.covers age shout) then
        { race.tell (.judged call .late) with grace := race.grace.map (·.spend call.seat) }
      else match freeResult pos.state shout with
        | some result => race.tell (.judged call result)
        | none => race.gather pos age shout

/-- A flip is refused, or else waits its time. -/
def ask (age seat : Nat) : Race :=
  if race.passed then race.tell (.refused (.flip seat) "host.stale")
  else match pos.state.refusal (.flip seat) with
    | some rule => race.tell (.refused (.flip seat) rule)
    | none =>
      if race.flipDue.isSome then race.tell (.refused (.flip seat) "host.repeated")
      else { race with flipDue := some (pos.flipDue age) }

def take (arrival : Arrival) : Race :=
  match arrival.message with
  | .shout shout => race.hear pos judge arrival.age (pos.timing.believe arrival.age shout)
  | .flip seat => race.ask pos arrival.age seat
  | .tick => race

/-- What was due is done, the message is taken, and what that made due is done. -/
def step (arrival : Arrival) : Race :=
  ((race.expire pos judge arrival.age).take pos judge arrival).expire pos judge arrival.age

def progress : Progress where
  actions :=
    if !race.passed then []
    else if race.shouts = [] then [.flip pos.flipper]
    else (judge race.shouts).actions
  answers := race.answers
  deadline := race.deadline pos
  grace := race.grace

end Race

def run (pos : Position) (judge : List Shout → Judgement) (schedule : List Arrival) : Race :=
  schedule.foldl (·.step pos judge) { grace := pos.grace }

/-- What the host does with the messages that answer a position. -/
def host (pos : Position) (schedule : List Arrival) : Progress :=
  (run pos pos.state.judge schedule).progress pos pos.state.judge

end Spec.Host
