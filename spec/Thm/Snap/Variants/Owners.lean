import Thm.Snap.Verdicts

/-! What `owners` promises. -/

namespace Spec.Snap

/-- Under `owners`, `snap` wins a rank exactly if the caller's card is in a pile match of it. From
any other seat it is void while a match shows, and wrong otherwise. Pool matches stay open to all.

Rule: `snap.owners` -/
def OnlyOwnersWin (verdict : State → Call → Verdict) : Prop :=
  ∀ (s : State) (seat : Nat), s.rules.owners →
    (∀ rank, (verdict s ⟨seat, .snap⟩).rank? = some rank ↔ Owns s seat rank)
      ∧ ((∀ rank, ¬Owns s seat rank) →
          verdict s ⟨seat, .snap⟩ = if MatchShows s then .void else .wrong)
      ∧ ((verdict s ⟨seat, .snapPool⟩).rank?.isSome ↔ ∃ rank, PoolMatch s rank)

theorem ownMatch_eq_none {s : State} {seat : Nat} (h : ∀ rank, ¬Owns s seat rank) :
    s.ownMatch seat = none :=
  Option.eq_none_iff_forall_ne_some.2 fun rank => mt ownMatch_iff.1 (h rank)

/-- Under `owners`, nobody else's `snap` ever wins.

Rule: `snap.owners` -/
theorem only_owners_win : OnlyOwnersWin State.verdict := by
  refine fun s seat owners => ⟨fun rank => by simp [← wins_iff, Wins, owners], fun none => ?_, ?_⟩
  · simp [State.verdict, State.snapVerdict, owners, ownMatch_eq_none none, State.miss,
      matchShows_iff]
  · simp only [State.verdict, State.poolVerdict, ← mem_poolMatches, State.miss]
    cases s.poolMatches <;> cases s.matchShows <;> simp [rank_wins, rank_void, rank_wrong]

example := only_owners_win (race { owners := true }) 0 (by decide +kernel)

end Spec.Snap
