import Thm.Snap.Words

/-! The table zone by zone. A theorem that gives the layout after a step as the layout before it,
`with` some changes, says that nothing else changes. -/

namespace Spec.Snap

/-- All of a state but who wins if nobody is left in, which `Thm.Snap.Winners` covers. -/
structure Layout where
  rules : Rules
  dealer : Nat
  players : Nat
  stock : Nat → List Card
  pile : Nat → List Card
  shared : List (Nat × Card)
  pools : List (List Card)
  lastFlipper : Option Nat
  quiet : Nat

def State.layout (s : State) : Layout :=
  { s with players := s.players, stock := s.stock, pile := s.pile }

/-- The zones of all seats, with that of one seat changed. -/
def put (zones : Nat → List Card) (seat : Nat) (cards : List Card) (other : Nat) : List Card :=
  if other = seat then cards else zones other

/-- A winning call takes every pile that shows the rank, but an animal only its seat's pile. -/
def TakesPile (s : State) (rank : Rank) (call : Call) (seat : Nat) : Bool :=
  match call.word with
  | .animal named => seat = named
  | _ => OnTop rank (s.pile seat)

/-- A winning `snap pool` also takes every pool that shows the rank. -/
def TakesPool (rank : Rank) (call : Call) (pool : List Card) : Bool :=
  call.word = .snapPool ∧ OnTop rank pool

/-- Some pools, oldest first, then some piles in seat order, or the shared pile. Each is turned
over. -/
def State.haul (s : State) (pools : List Card → Bool) (piles : Nat → Bool) : List Card :=
  (s.pools.filter pools ++ (s.seats.filter piles).map s.pile ++ [s.sharedPile]).flatMap List.reverse

/-- The layout with that haul gone, and the count towards stalemate back at 0. -/
def State.cleared (s : State) (pools : List Card → Bool) (piles : Nat → Bool) : Layout :=
  { s.layout with
    pile := fun seat => if piles seat then [] else s.pile seat
    shared := []
    pools := s.pools.filter (!pools ·)
    quiet := 0 }

/-- How the cards move, in the model or in a wrong one. -/
abbrev Perform := State → Action → State

end Spec.Snap
