import Spec.Snitchems.View
import Thm.Snitchems.Step

/-! A view shows nothing that is hidden from its seat. -/

namespace Spec.Snitchems

/-- `other` is `state` with any other cards, as many as before, in the stock and in every hand but
that of `seat`. For a spectator, `none`, all hands are hidden. -/
structure DiffersOnlyInHidden (seat : Option Nat) (state other : State) : Prop where
  rest : other = { state with hands := other.hands, stock := other.stock }
  stockSize : other.stock.length = state.stock.length
  handSizes : other.hands.map List.length = state.hands.map List.length
  ownHand : seat.map other.hand = seat.map state.hand

variable {state other : State} {seat : Option Nat}

/-- States that differ only in what is hidden from a seat give it the same view. -/
theorem view_hides (alike : DiffersOnlyInHidden seat state other) :
    view other seat = view state seat := by
  simp only [view, over_eq_sizes, alike.stockSize, alike.handSizes, alike.ownHand]
  rw [alike.rest]

/-- Swapping AS, which seat 1 is dealt, with KS, the last of the stock, shows seat 0 nothing. -/
example :
    let swap (card : Card) : Card :=
      if card = ⟨.ace, .spades⟩ then ⟨.king, .spades⟩
      else if card = ⟨.king, .spades⟩ then ⟨.ace, .spades⟩ else card
    let state := deal {} 2 1 fullDeck
    let other := deal {} 2 1 (fullDeck.map swap)
    view other (some 0) = view state (some 0) ∧ view other (some 1) ≠ view state (some 1) := by
  refine ⟨view_hides ⟨?_, ?_, ?_, ?_⟩, ?_⟩ <;> decide +kernel

end Spec.Snitchems
