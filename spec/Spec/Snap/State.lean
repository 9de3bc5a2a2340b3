import Spec.Card
import Spec.Game
import Spec.Seat

/-! The things that the rules of Snap speak of. Every stock, pile and pool is listed top first. -/

namespace Spec.Snap

/-- The variants asked for. -/
structure Rules where
  onePile : Bool := false
  slap : Bool := false
  grab : Bool := false
  /-- Under `tie`, how many milliseconds count as the same time. -/
  tie : Option Nat := none
  owners : Bool := false
  animals : Bool := false
  deriving DecidableEq

/-- All flip onto one shared pile; `slap` includes that.

Rule: `snap.one-pile`, `snap.slap` -/
def Rules.sharePile (rules : Rules) : Bool := rules.onePile || rules.slap

/-- A call wins only with a hand on the pile or on the object.

Rule: `snap.slap`, `snap.grab` -/
def Rules.needTouch (rules : Rules) : Bool := rules.slap || rules.grab

/-- The variants combine, except `slap` with `grab`, and `animals` with a shared pile. -/
def Rules.combine (rules : Rules) : Bool :=
  !(rules.slap && rules.grab) && !(rules.animals && rules.sharePile)

/-- A seat's face-down stock and face-up pile. -/
structure Hand where
  stock : List Card := []
  pile : List Card := []
  deriving DecidableEq

def Hand.size (hand : Hand) : Nat := hand.stock.length + hand.pile.length

structure State where
  rules : Rules
  dealer : Nat
  /-- One for each seat dealt in. -/
  hands : List Hand
  /-- The shared pile, each card with the seat that flipped it. -/
  shared : List (Nat × Card) := []
  /-- Oldest first. -/
  pools : List (List Card) := []
  lastFlipper : Option Nat := none
  /-- The flips in a row after which no match showed. -/
  quiet : Nat := 0
  /-- Who wins if nobody is left in: set by each flip and each tie. -/
  lastIn : List Nat := []
  deriving DecidableEq

def State.players (s : State) : Nat := s.hands.length

def State.seats (s : State) : List Nat := List.range s.players

def State.hand (s : State) (seat : Nat) : Hand := s.hands.getD seat {}

/-- How many cards a seat holds. -/
def State.held (s : State) (seat : Nat) : Nat := (s.hand seat).size

def State.setHand (s : State) (seat : Nat) (hand : Hand) : State :=
  { s with hands := s.hands.set seat hand }

/-- The cards of every zone. -/
def State.cards (s : State) : List Card :=
  s.hands.flatMap (fun hand => hand.stock ++ hand.pile) ++ s.shared.map (·.2) ++ s.pools.flatten

/-- An animal is known by the seat that it belongs to. -/
inductive Word
  | snap
  | snapPool
  | animal (seat : Nat)
  deriving DecidableEq

structure Call where
  seat : Nat
  word : Word
  deriving DecidableEq

inductive Action
  | flip (seat : Nat)
  | call (call : Call)
  | tie (calls : List Call)
  deriving DecidableEq

/-- What a call wins: these seats' piles, the shared pile, and perhaps the pools of the rank. -/
structure Prize where
  rank : Rank
  piles : List Nat
  pools : Bool := false
  deriving DecidableEq

inductive Verdict
  | wins (prize : Prize)
  | wrong
  | void
  deriving DecidableEq

end Spec.Snap
