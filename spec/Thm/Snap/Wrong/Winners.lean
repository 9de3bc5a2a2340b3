import Thm.Snap.Winners

/-! Wrong endings, each with a position at which it breaks a statement that the model meets. -/

namespace Spec.Snap.Wrong

/-- The seats with fewest cards win. -/
def fewestCards (s : State) : Option Outcome :=
  s.outcome.map fun result =>
    { result with winners := s.seats.filter fun seat => result.cards.all (s.held seat ≤ ·) }

theorem fewestCards_last : ¬LastSeatInWins fewestCards := fun claim =>
  absurd (claim lastLeft 0 sample_reachable lastLeft_only) <| by
    rw [show fewestCards lastLeft = some ⟨[1], "snap.win", [2, 0]⟩ by decide +kernel]
    simp

theorem fewestCards_stalemate : ¬MostCardsWinStalemate fewestCards := fun claim => by
  obtain ⟨result, outcome, -, winners⟩ := claim unevenDeadlock sample_reachable
    ⟨0, 1, by decide +kernel⟩ (by decide +kernel) unevenDeadlock_up
  obtain rfl : ⟨[0], "snap.stalemate", [1, 2]⟩ = result :=
    Option.some.inj (Eq.trans (by decide +kernel) outcome)
  exact absurd (winners 0) (by decide +kernel)

/-- If nobody is left in, the dealer wins. -/
def dealerTakesAll (s : State) : Option Outcome := { s with lastIn := [s.dealer] }.outcome

theorem dealerTakesAll_nobody : ¬NobodyInAsRuled dealerTakesAll := fun claim => by
  obtain ⟨result, outcome, -, winners⟩ := claim allIn _ sample_reachable allIn_tied.1 allIn_tied.2
  obtain rfl : ⟨[0], "snap.win", [0, 0]⟩ = result :=
    Option.some.inj (Eq.trans (by decide +kernel) outcome)
  exact absurd (winners 1) (by decide +kernel)

/-- Stalemate is never declared. -/
def noStalemate (s : State) : Option Outcome := { s with quiet := 0 }.outcome

theorem noStalemate_goesOn : ¬GoesOnAsRuled noStalemate := fun claim =>
  ((claim unevenDeadlock sample_reachable).1 (by decide +kernel)).2.elim (by decide +kernel)
    (· unevenDeadlock_up)

end Spec.Snap.Wrong
