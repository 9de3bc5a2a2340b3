import Spec.Snitchems.Step

/-! What one seat, or a spectator, may know. -/

namespace Spec.Snitchems

structure View where
  seat : Option Nat
  rules : Rules
  players : Nat
  dealer : Nat
  turn : Option Nat
  hand : List Card
  handSizes : List Nat
  stockSize : Nat
  table : List Card
  captured : List (List Card)
  lastCapturer : Option Nat
  trails : List Trail
  deriving DecidableEq, Repr

/-- The view of a seat, or with `none` of a spectator. All saw the captured cards taken. -/
def view (state : State) (seat : Option Nat) : View where
  seat
  rules := state.rules
  players := state.players
  dealer := state.dealer
  turn := if state.over then none else some state.turn
  hand := sortCards ((seat.map state.hand).getD [])
  handSizes := state.hands.map List.length
  stockSize := state.stock.length
  table := sortCards state.table
  captured := state.captured.map sortCards
  lastCapturer := state.lastCapturer
  trails := state.trails.map fun trail => { trail with table := sortCards trail.table }

end Spec.Snitchems
