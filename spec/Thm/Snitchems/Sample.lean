import Spec.Snitchems.View

/-! Real games, for the examples that show that the theorems' hypotheses can be met. -/

namespace Spec.Snitchems

/-- The game of the sorted deck for two after so many turns, each the first play that is listed.
Seat 0 begins with AC AD AH, seat 1 with AS 2C 2D, and the table with 2H 2S 3C 3D. -/
def sample (rules : Rules) : (turns : Nat) → Option State
  | 0 => some (deal rules 2 1 fullDeck)
  | turns + 1 => do
    let state ← sample rules turns
    let play ← (legalActions state).head?
    if whyIllegal state play = none then some (next state play) else none

theorem reachable_of_sample {rules : Rules} {turns : Nat} {state : State}
    (sampled : sample rules turns = some state) : Reachable turns state := by
  induction turns generalizing state with
  | zero => cases sampled; exact .deal rules (by omega) (by omega) (by omega) .rfl
  | succ turns ih =>
    simp only [sample, Option.bind_eq_bind, Option.bind_eq_some_iff, Option.ite_none_right_eq_some,
      Option.some.injEq] at sampled
    obtain ⟨before, sampled, play, -, accepted, rfl⟩ := sampled
    exact .play (ih sampled) accepted

/-- Some reachable state has a property, if the sample has. -/
theorem exists_of_sample (rules : Rules) {turns : Nat} {property : State → Prop}
    [DecidablePred property] (holds : (sample rules turns).any (property ·) := by decide +kernel) :
    ∃ state, Reachable turns state ∧ property state := by
  obtain ⟨state, sampled, holds⟩ := (Option.any_eq_true _ _).1 holds
  exact ⟨state, reachable_of_sample sampled, of_decide_eq_true holds⟩

end Spec.Snitchems
