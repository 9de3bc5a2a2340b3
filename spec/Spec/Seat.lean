/-! Seats. They are natural numbers from 0, clockwise. -/

namespace Spec

/-- The seat to the left of `seat`. -/
def leftOf (players seat : Nat) : Nat := (seat + 1) % players

/-- Every seat, clockwise, from the left of `seat` round to `seat` itself. -/
def seatsAfter (players seat : Nat) : List Nat :=
  (List.range players).map fun steps => (seat + 1 + steps) % players

end Spec
