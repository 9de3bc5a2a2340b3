import Thm.Snap.Variants.Animals

/-! Wrong verdicts, each with a position at which it breaks a statement that the model meets. -/

namespace Spec.Snap.Wrong

/-- Of several pile matches, the oldest is won. -/
def oldestWins (s : State) (call : Call) : Verdict :=
  match call.word, s.pileMatches.getLast? with
  | .snap, some rank => .wins { rank, piles := s.owners rank }
  | _, _ => s.verdict call

theorem oldestWins_verdicts : ¬VerdictsAsRuled oldestWins := fun claim =>
  let twoMatches :=
    sample {} 4 (clubs [.ace, .ace, .two, .two]) [.flip 1, .flip 2, .flip 3, .flip 0]
  absurd ((claim twoMatches ⟨0, .snap⟩).1 .two) (by decide +kernel)

/-- Any seat may win a pile match, under `owners` too. -/
def anybodyWins (s : State) : Call → Verdict := { s with rules.owners := false }.verdict

theorem anybodyWins_owners : ¬OnlyOwnersWin anybodyWins := fun claim =>
  absurd ((claim (race { owners := true }) 0 (by decide +kernel)).1 .ace) (by decide +kernel)

/-- Any animal does for `snap`. -/
def anyAnimal (s : State) : Call → Verdict
  | ⟨seat, .animal _⟩ => s.snapVerdict seat
  | call => s.verdict call

theorem anyAnimal_misses : ¬OtherAnimalsMiss anyAnimal := fun claim =>
  absurd ((claim (race { animals := true }) 1 0).1 .ace (by decide +kernel) (by decide +kernel))
    (by decide +kernel)

end Spec.Snap.Wrong
