import Spec.Snap.Moves

/-! The game: which actions are allowed, and what a seat may see. -/

namespace Spec.Snap

def Action.seats : Action → List Nat
  | .flip seat => [seat]
  | .call c => [c.seat]
  | .tie calls => calls.map (·.seat)

def Action.calls : Action → List Call
  | .flip _ => []
  | .call c => [c]
  | .tie calls => calls

def Action.isTie : Action → Bool
  | .tie _ => true
  | _ => false

/-- Two or more different seats make winning calls for one rank, whatever their words.

Rule: `snap.tie` -/
def State.ties (s : State) : List Call → Bool
  | calls@(first :: _ :: _) =>
    let rank := (s.verdict first).rank?
    rank.isSome && calls.all (fun call => (s.verdict call).rank? == rank)
      && (calls.map (·.seat)).Nodup
  | _ => false

/-- Why Snap's own rules refuse an action: the first reason that holds.

Rule: `snap.out`, `snap.turn`, `snap.call`, `snap.tie` -/
def State.ownRefusal (s : State) (action : Action) : Option Refusal :=
  if !action.seats.all s.isIn then some "snap.out"
  else if !action.calls.all (·.word ∈ s.words) then some "snap.call"
  else match action with
    | .flip seat => if s.nextFlipper = some seat then none else some "snap.turn"
    | .call _ => none
    | .tie calls => if s.ties calls then none else some "snap.tie"

/-- Why an action is refused, if it is. -/
def State.refusal (s : State) (action : Action) : Option Refusal :=
  sharedRefusal s.over (!action.isTie || s.rules.tie.isSome) s.players action.seats
    <|> s.ownRefusal action

/-- The next state, unless the action is refused. -/
def State.apply (s : State) (action : Action) : Option State :=
  if s.refusal action = none then some (s.perform action) else none

/-- The state after some actions, unless one is refused. -/
def State.run (s : State) (actions : List Action) : Option State := actions.foldlM State.apply s

/-- The state arises by accepted actions from some deal: of any list of one or more cards, repeats
allowed, under any rules, by any dealer, for two or more players. -/
inductive Reachable : State → Prop
  | deal (rules : Rules) {players dealer : Nat} {deck : List Card} :
    2 ≤ players → dealer < players → deck ≠ [] →
    Reachable (deal rules players dealer deck)
  | step {s : State} {action : Action} :
    Reachable s → s.refusal action = none → Reachable (s.perform action)

/-- The flip, then every word from every seat still in. Ties are not listed.

Rule: `snap.flip`, `snap.call` -/
def State.legalActions (s : State) : List Action :=
  if s.over then []
  else s.nextFlipper.toList.map .flip
    ++ s.seatsIn.flatMap fun seat => s.words.map fun word => .call { seat, word }

/-- The table as it lies. Nobody may look at a stock, so all seats have the same view. -/
structure View where
  rules : Rules
  dealer : Nat
  stockSizes : List Nat
  piles : List (List Card)
  shared : List (Nat × Card)
  pools : List (List Card)
  lastFlipper : Option Nat
  quiet : Nat
  turn : Option Nat
  outcome : Option Outcome

def State.view (s : State) : View :=
  { s with
    stockSizes := s.hands.map (·.stock.length)
    piles := s.hands.map (·.pile)
    turn := s.turn
    outcome := s.outcome }

end Spec.Snap
