import Spec.Snitchems.View

/-! Real games, for the examples and the counterexamples. -/

namespace Spec.Snitchems

/-- The first play that is listed. -/
def firstPlay (state : State) : Play := (legalActions state).headD ⟨0, default, []⟩

/-- A game for two after so many turns, each the first play that is listed. From the sorted deck,
seat 0 begins with AC AD AH, seat 1 with AS 2C 2D, and the table with 2H 2S 3C 3D. -/
def sample (rules : Rules) (turns : Nat) (deck := fullDeck) : State :=
  match turns with
  | 0 => deal rules 2 1 deck
  | turns + 1 => let state := sample rules turns deck; next state (firstPlay state)

/-- The play that the sample makes next. -/
def samplePlay (rules : Rules) (turns : Nat) (deck := fullDeck) : Play :=
  firstPlay (sample rules turns deck)

/-- The sample's deck is whole, and each of its plays is accepted. -/
abbrev SampleIsPlayed (rules : Rules) (turns : Nat) (deck : List Card) : Prop :=
  IsDeck deck ∧
    ∀ turn < turns, whyIllegal (sample rules turn deck) (samplePlay rules turn deck) = none

theorem sample_reachable (rules : Rules) (turns : Nat) (deck := fullDeck)
    (played : SampleIsPlayed rules turns deck := by decide +kernel) :
    Reachable turns (sample rules turns deck) := by
  obtain ⟨whole, accepted⟩ := played
  induction turns with
  | zero => exact .deal rules (by omega) (by omega) (by omega) whole
  | succ turns ih => exact .play (ih fun _ _ => accepted _ (by omega)) (accepted _ (by omega))

theorem finished_reachable : Reachable 48 (sample {} 48) := sample_reachable {} 48

theorem finished_over : outcome (sample {} 48) ≠ none := by decide +kernel

end Spec.Snitchems
