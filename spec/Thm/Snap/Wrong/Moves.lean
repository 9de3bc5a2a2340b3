import Thm.Snap.Variants.Animals
import Thm.Snap.Variants.OnePile
import Thm.Snap.Variants.Tie

/-! Wrong ways to move the cards, each with a position at which it breaks a statement that the model
meets. None of them loses or copies a card. -/

namespace Spec.Snap.Wrong

/-- No action changes anything. -/
def standStill : Perform := fun s _ => s

theorem standStill_flip : ¬FlipTurnsOneCard standStill := fun claim =>
  have ⟨_, _, _, after⟩ := claim (unlike {} 0) 1 rfl (by decide +kernel)
  nomatch congrArg (·.lastFlipper) after

theorem standStill_pile : ¬WrongCallCostsPile standStill := fun claim => by
  have after := claim (unlike {} 1) ⟨1, .snap⟩ (by decide +kernel) (by decide +kernel)
  rw [if_neg (by decide +kernel)] at after
  exact absurd (congrArg (·.pools) after) (by decide +kernel)

theorem standStill_card : ¬WrongCallCostsCard standStill := fun claim => by
  obtain ⟨_, _, _, -, -, after⟩ := claim (unlike { onePile := true } 1) ⟨0, .snap⟩ sample_reachable
    (by decide +kernel) (by decide +kernel) (by decide +kernel) (by decide +kernel)
  exact absurd (show _ = 0 from congrArg (·.quiet) after) (by decide +kernel)

/-- A flip takes from the bottom: of the stock, or of the pile when that is turned over. -/
def fromBottom : Perform
  | s, .flip seat =>
    let hand := (s.hand seat).recycle
    (s.setHand seat { hand with stock := hand.stock.reverse }).flip seat
  | s, action => s.perform action

theorem fromBottom_recycle : ¬FlipTurnsOneCard fromBottom := fun claim => by
  obtain ⟨card, rest, top, after⟩ := claim (unlike {} 4) 1 (by decide +kernel) (by decide +kernel)
  have stock : _ = rest := congrArg (·.stock 1) after
  exact absurd (stock.trans (congrArg List.tail top)) (by decide +kernel)

theorem fromBottom_shared : ¬FlipGoesOnSharedPile fromBottom := fun claim => by
  obtain ⟨card, rest, top, after⟩ :=
    claim (unlike { onePile := true } 0) 1 sample_reachable (by decide +kernel) (by decide +kernel)
  have stock : _ = rest := congrArg (·.stock 1) after
  exact absurd (stock.trans (congrArg List.tail top).symm) (by decide +kernel)

/-- What is won goes to the seat on the caller's left. -/
def toNextSeat : Perform
  | s, .call call =>
    match s.verdict call with
    | .wins prize => s.collect (leftOf s.players call.seat) prize
    | _ => s.call call
  | s, action => s.perform action

theorem toNextSeat_collects : ¬WinnerCollects toNextSeat := fun claim =>
  have after := claim (race {}) ⟨0, .snap⟩ .ace sample_reachable (by decide +kernel)
    (by decide +kernel)
  absurd (congrArg (·.stock 0) after) (by decide +kernel)

theorem toNextSeat_shared : ¬SnapWinsSharedPile toNextSeat := fun claim =>
  have after := claim (race { onePile := true }) 0 .ace sample_reachable (by decide +kernel)
    (by decide +kernel) (by decide +kernel)
  absurd (congrArg (·.stock 0) after) (by decide +kernel)

/-- An animal wins the caller's pile too, as `snap` would. -/
def bothPiles : Perform
  | s, .call ⟨seat, .animal _⟩ => s.call ⟨seat, .snap⟩
  | s, action => s.perform action

theorem bothPiles_animal : ¬AnimalWinsOnePile bothPiles := fun claim =>
  have after := claim (race { animals := true }) 1 2 .ace sample_reachable (by decide +kernel)
    (by decide +kernel) (by decide) (by decide +kernel) (by decide +kernel)
  absurd (congrArg (·.pile 1) after) (by decide +kernel)

/-- A void call costs the caller's pile. -/
def voidCosts : Perform
  | s, .call call => if s.verdict call = .void then s.forfeitPile call.seat else s.call call
  | s, action => s.perform action

theorem voidCosts_void : ¬VoidCallMovesNothing voidCosts := fun claim =>
  absurd (claim (race {}) ⟨1, .snapPool⟩ (by decide +kernel)) (by decide +kernel)

/-- The first call of a tie wins. -/
def tieBroken : Perform
  | s, .tie (first :: _) => s.call first
  | s, action => s.perform action

theorem tieBroken_pool : ¬TieMakesPool tieBroken := fun claim =>
  have after := claim (race { tie := some 0 }) [⟨0, .snap⟩, ⟨1, .snap⟩] .ace sample_reachable
    (by decide +kernel) (by decide +kernel)
  absurd (congrArg (·.pools) after) (by decide +kernel)

end Spec.Snap.Wrong
