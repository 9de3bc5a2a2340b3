import Thm.Snap.Lemmas.Matches
import Thm.Snap.Samples

/-! A call wins, is wrong or is void just when `Thm.Snap.Words` says so. -/

namespace Spec.Snap

variable {s : State} {call : Call} {rank : Rank} {prize : Prize}

private theorem miss_rank : s.miss.rank? = none := by unfold State.miss; split <;> rfl

private theorem miss_wrong : s.miss = .wrong ↔ ¬MatchShows s := by
  simp [State.miss, ← matchShows_iff]

theorem rank_wins : (Verdict.wins prize).rank? = some prize.rank := rfl

theorem rank_wrong : Verdict.wrong.rank? = none := rfl

theorem rank_void : Verdict.void.rank? = none := rfl

theorem wins_iff : Wins s call rank ↔ (s.verdict call).rank? = some rank := by
  obtain ⟨seat, _ | _ | named⟩ := call
  · have : s.pileMatches.head? = some rank ↔ _ := newest_iff fun _ => mem_pileMatches
    simp only [Wins, State.verdict, State.snapVerdict, ← this, ← ownMatch_iff]
    grind [miss_rank, rank_wins]
  · have : s.poolMatches.head? = some rank ↔ _ := newest_iff fun _ => mem_poolMatches
    simp only [Wins, State.verdict, State.poolVerdict, ← this]
    grind [miss_rank, rank_wins]
  · have := @ownMatch_iff s seat
    simp only [Wins, State.verdict, State.animalVerdict]
    grind [miss_rank, rank_wins, rank_wrong, owns_iff]

theorem isWrong_iff : IsWrong s call ↔ s.verdict call = .wrong := by
  have shows := @matchShows_of_wins s
  have miss := @miss_wrong s
  simp only [matchShows_iff] at shows
  simp only [IsWrong, wins_iff, ← ownMatch_iff]
  have := @shows (call := call)
  obtain ⟨seat, _ | _ | named⟩ := call
  · simp only [State.verdict, State.snapVerdict] at this ⊢
    split <;> simp_all
  · simp only [State.verdict, State.poolVerdict] at this ⊢
    split <;> simp_all
  · simp only [State.verdict, State.animalVerdict] at this ⊢
    repeat' split
    all_goals simp_all [rank_wins, rank_wrong]

theorem isVoid_iff : IsVoid s call ↔ s.verdict call = .void := by
  simp only [IsVoid, wins_iff, isWrong_iff]
  cases s.verdict call <;> simp [rank_wins, rank_wrong, rank_void]

-- So that the kernel can check the rulebook's words on a given position.
instance : Decidable (MatchShows s) := decidable_of_iff _ matchShows_iff
instance : Decidable (PileMatch s rank) := decidable_of_iff _ mem_pileMatches
instance : Decidable (PoolMatch s rank) := decidable_of_iff _ mem_poolMatches
instance {seat : Nat} : Decidable (Owns s seat rank) := decidable_of_iff _ ownMatch_iff
instance {seat : Nat} : Decidable (IsIn s seat) := decidable_of_iff _ isIn_iff
instance : Decidable (Wins s call rank) := decidable_of_iff _ wins_iff.symm
instance : Decidable (IsWrong s call) := decidable_of_iff _ isWrong_iff.symm
instance : Decidable (IsVoid s call) := decidable_of_iff _ isVoid_iff.symm

/-- A call wins a rank, is wrong or is void exactly when the rules say so.

Rule: `snap.match`, `snap.call`, `snap.pool-call`, `snap.newest`, `snap.wrong`, `snap.void` -/
def VerdictsAsRuled (verdict : State → Call → Verdict) : Prop :=
  ∀ s call, (∀ rank, (verdict s call).rank? = some rank ↔ Wins s call rank)
    ∧ (verdict s call = .wrong ↔ IsWrong s call) ∧ (verdict s call = .void ↔ IsVoid s call)

/-- The model's verdicts are those of the rulebook.

Rule: `snap.match`, `snap.call`, `snap.pool-call`, `snap.newest`, `snap.wrong`, `snap.void` -/
theorem verdicts_as_ruled : VerdictsAsRuled State.verdict :=
  fun _ _ => ⟨fun _ => wins_iff.symm, isWrong_iff.symm, isVoid_iff.symm⟩

example : Wins twoAces ⟨0, .snap⟩ .ace := ((verdicts_as_ruled _ _).1 _).1 (by decide +kernel)

end Spec.Snap
