/-! What both games share: refusals and outcomes. -/

namespace Spec

/-- The id of the rule that refuses an action. -/
abbrev Refusal := String

/-- No action is accepted once the game has ended.

Rule: `game.over` -/
def refuseOver (over : Bool) : Option Refusal := if over then some "game.over" else none

/-- An action must be one of this game: not another game's, nor a tie without the variant `tie`.

Rule: `game.action` -/
def refuseAction (belongs : Bool) : Option Refusal := if belongs then none else some "game.action"

/-- Every seat that an action names must have been dealt in.

Rule: `game.seat` -/
def refuseSeat (players : Nat) (seats : List Nat) : Option Refusal :=
  if seats.all (· < players) then none else some "game.seat"

/-- The first of the shared refusals that applies. They come before a game's own. -/
def sharedRefusal (over belongs : Bool) (players : Nat) (seats : List Nat) : Option Refusal :=
  refuseOver over <|> refuseAction belongs <|> refuseSeat players seats

structure Outcome where
  /-- Ascending. Several is a draw. -/
  winners : List Nat
  /-- The id of the rule that ended the game. -/
  reason : String
  /-- How many cards each seat has. -/
  cards : List Nat
  deriving DecidableEq, Repr

/-- The seats with most cards, ascending, given each seat's number of cards. -/
def mostCards (cards : List Nat) : List Nat :=
  (List.range cards.length).filter fun seat => cards.all (· ≤ cards.getD seat 0)

end Spec
