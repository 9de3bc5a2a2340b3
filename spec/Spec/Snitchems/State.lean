import Spec.Seat
import Spec.Snitchems.Captures

/-! A position, and how the first one is dealt. -/

namespace Spec.Snitchems

/-- A seat plays a card and takes a set of table cards, or none to trail. -/
structure Play where
  seat : Nat
  card : Card
  taken : List Card := []
  deriving DecidableEq, Repr

/-- A trail, with the table as it lay just before. -/
structure Trail where
  seat : Nat
  card : Card
  table : List Card
  deriving DecidableEq, Repr

/-- Only the stock's order has a meaning. -/
structure State where
  rules : Rules
  players : Nat
  dealer : Nat
  turn : Nat
  hands : List (List Card)
  table : List Card
  stock : List Card
  captured : List (List Card)
  lastCapturer : Option Nat := none
  /-- The trails of this deal, oldest first. -/
  trails : List Trail := []
  deriving DecidableEq, Repr

def State.hand (state : State) (seat : Nat) : List Card := state.hands.getD seat []

/-- Empty hands are refilled at once, so they stay empty only after the last card. -/
def State.over (state : State) : Bool := state.hands.all (·.isEmpty)

/-- Three cards together to each seat, from the dealer's left round to the dealer. -/
def dealHands (players dealer : Nat) (cards : List Card) : List (List Card) :=
  (List.range players).map fun seat =>
    (cards.drop (3 * (seatsAfter players dealer).idxOf seat)).take 3

/-- How many cards go face up on the table. -/
def tableCards (players : Nat) : Nat := if players = 3 then 7 else 4

/-- From the top of the deck come the hands, then the table. The dealer's left plays first.

Rule: `snitchems.deal` -/
def deal (rules : Rules) (players dealer : Nat) (deck : List Card) : State where
  rules
  players
  dealer
  turn := leftOf players dealer
  hands := dealHands players dealer deck
  table := (deck.drop (3 * players)).take (tableCards players)
  stock := (deck.drop (3 * players)).drop (tableCards players)
  captured := List.replicate players []

/-- In the next game the deal passes to the left.

Rule: `snitchems.next-deal` -/
def rematch (state : State) (deck : List Card) : State :=
  deal state.rules state.players (leftOf state.players state.dealer) deck

end Spec.Snitchems
