import Spec.Snitchems.View
import Thm.Snitchems.Step
import Thm.Deck

/-! A view shows nothing that is hidden from its seat, and all the rest. -/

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

/-- A view shows its seat's hand, the table, the captured piles, the sizes of all that is hidden and
how the game stands. -/
def ShowsTheRest (view : State → Option Nat → View) : Prop :=
  ∀ state seat, let seen := view state seat
    seen.hand.Perm ((seat.map state.hand).getD []) ∧ seen.table.Perm state.table ∧
      (∀ other, (seen.captured.getD other []).Perm (state.captured.getD other [])) ∧
      seen.handSizes = state.hands.map List.length ∧ seen.stockSize = state.stock.length ∧
      seen.dealer = state.dealer ∧ seen.lastCapturer = state.lastCapturer ∧
      seen.turn = if outcome state = none then some state.turn else none

theorem view_shows : ShowsTheRest view := by
  refine fun state seat => ⟨sortCards_perm _, sortCards_perm _, fun other => ?_, rfl, rfl, rfl, rfl,
    by cases over : state.over <;> simp [view, outcome, over]⟩
  simp only [view, List.getD_eq_getElem?_getD, List.getElem?_map]
  cases state.captured[other]? <;> simp [sortCards_perm]

/-- Wrong: nobody sees a hand, not even their own. -/
def handless (state : State) (_ : Option Nat) : View := view state none

theorem handless_fails : ¬ShowsTheRest handless := fun shows =>
  absurd (shows (deal {} 2 1 fullDeck) (some 0)).1 (by decide +kernel)

end Spec.Snitchems
