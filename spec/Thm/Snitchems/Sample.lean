import Spec.Snitchems.View

/-! Real games, for the examples that show that the theorems' hypotheses can be met. -/

namespace Spec.Snitchems

/-- The first play that is listed. -/
def firstPlay (state : State) : Play := (legalActions state).headD ⟨0, default, []⟩

/-- The game of the sorted deck for two after so many turns, each the first play that is listed.
Seat 0 begins with AC AD AH, seat 1 with AS 2C 2D, and the table with 2H 2S 3C 3D. -/
def sample (rules : Rules) : (turns : Nat) → State
  | 0 => deal rules 2 1 fullDeck
  | turns + 1 => next (sample rules turns) (firstPlay (sample rules turns))

/-- The play that the sample makes next. -/
def samplePlay (rules : Rules) (turns : Nat) : Play := firstPlay (sample rules turns)

theorem sample_reachable (rules : Rules) (turns : Nat)
    (accepted : ∀ turn < turns, whyIllegal (sample rules turn) (samplePlay rules turn) = none := by
      decide +kernel) :
    Reachable turns (sample rules turns) := by
  induction turns with
  | zero => exact .deal rules (by omega) (by omega) (by omega) .rfl
  | succ turns ih => exact .play (ih fun _ _ => accepted _ (by omega)) (accepted _ (by omega))

theorem finished_reachable : Reachable 48 (sample {} 48) := sample_reachable {} 48

theorem finished_over : outcome (sample {} 48) ≠ none := by decide +kernel

end Spec.Snitchems
