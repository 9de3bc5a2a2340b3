import Spec.Card
import Spec.Sha256

/-! The seeded shuffle. -/

namespace Spec

/-- Draws `count` of `cards`. Each draw divides `n` by the number of cards left: the remainder is
the place of the card to draw, and the quotient is the next `n`. Gives the last `n` too. -/
def draw : (count n : Nat) → (cards : List Card) → List Card × Nat
  | 0, n, _ => ([], n)
  | count + 1, n, cards =>
    let place := n % cards.length
    let rest := draw count (n / cards.length) (cards.eraseIdx place)
    (cards.getD place default :: rest.1, rest.2)

/-- The deck and the dealer that a seed stands for. -/
def shuffle (seed : String) (players : Nat) : List Card × Nat :=
  let drawn := draw 52 (Sha256.digest ("cardrules:" ++ seed)) fullDeck
  (drawn.1, drawn.2 % players)

end Spec
