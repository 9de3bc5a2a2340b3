import Spec.Game
import Spec.Snitchems.State
import Spec.Sort

/-! Which plays are accepted, and the list of them. -/

namespace Spec.Snitchems

/-- Only the seat whose turn it is may play.

Rule: `snitchems.turn` -/
def refuseTurn (state : State) (play : Play) : Option Refusal :=
  if play.seat = state.turn then none else some "snitchems.turn"

/-- The card played is in the seat's hand, and the cards taken are on the table.

Rule: `snitchems.held` -/
def refuseUnheld (state : State) (play : Play) : Option Refusal :=
  if play.card ∈ state.hand play.seat ∧ ∀ card ∈ play.taken, card ∈ state.table then none
  else some "snitchems.held"

def refuseCatch (state : State) (play : Play) : Option Refusal :=
  if play.taken = [] ∨ isAmong play.taken (catches state.rules state.table play.card) then none
  else some "snitchems.one-capture"

/-- A card may be trailed only if no card in the hand can capture, or under `free-trail` if that
card itself cannot.

Rule: `snitchems.must-capture`, `snitchems.free-trail` -/
def mayTrail (rules : Rules) (table hand : List Card) (card : Card) : Bool :=
  !(if rules.freeTrail then [card] else hand).any (canCapture rules table)

def refuseTrail (state : State) (play : Play) : Option Refusal :=
  if play.taken ≠ [] ∨ mayTrail state.rules state.table (state.hand play.seat) play.card then none
  else some "snitchems.must-capture"

/-- The first rule that refuses a play, or `none` if it is accepted. -/
def whyIllegal (state : State) (play : Play) : Option Refusal :=
  sharedRefusal state.over true state.players [play.seat]
    <|> refuseTurn state play <|> refuseUnheld state play
    <|> refuseCatch state play <|> refuseTrail state play

def catchBefore (one other : List Card) : Bool := one.map Card.index ≤ other.map Card.index

/-- Every accepted play once: sorted by card, then by the catch's sorted cards. -/
def legalActions (state : State) : List Play :=
  let hand := state.hand state.turn
  (sortCards hand).flatMap fun card =>
    let trail := if mayTrail state.rules state.table hand card then [[]] else []
    let captures := ((catches state.rules state.table card).map sortCards).eraseDups
    (trail ++ sortBy catchBefore captures).map (Play.mk state.turn card)

end Spec.Snitchems
