import Thm.Snitchems.Plays

/-! Somebody captures, so the last sweep has a taker and every card ends in a captured pile. -/

namespace Spec.Snitchems

open List

variable {state : State} {turns : Nat}

/-- Until the first capture, each turn lays one more rank on the table. -/
private theorem ranks_grow (reachable : Reachable turns state)
    (nobody : state.lastCapturer = none) :
    ∃ ranks : List Rank, ranks.length = turns ∧ ranks.Nodup ∧ ranks ⊆ state.table.map (·.rank) := by
  induction reachable with
  | deal => exact ⟨[], by simp⟩
  | @play turns state play reachable accepted ih =>
    rw [next_eq, endTurn_keeps.2.2.2] at nobody
    rw [next_eq, endTurn_table (.inr nobody)]
    by_cases trails : play.taken = []
    · simp only [midTurn, trails, if_true, trail, playCard] at nobody ⊢
      obtain ⟨ranks, count, distinct, laid⟩ := ih nobody
      have new := trail_has_new_rank reachable accepted trails
      refine ⟨play.card.rank :: ranks, by simp [count], nodup_cons.2 ⟨fun mem => ?_, distinct⟩,
        cons_subset_cons _ laid⟩
      obtain ⟨card, mem, same⟩ := mem_map.1 (laid mem)
      exact new card mem same
    · simp [midTurn, trails, capture] at nobody

/-- Somebody has captured within 14 turns, which is long before the end.

Rule: `snitchems.last-capture` -/
theorem somebody_captures (reachable : Reachable turns state) (late : 14 ≤ turns) :
    state.lastCapturer ≠ none := by
  intro nobody
  obtain ⟨ranks, count, distinct, -⟩ := ranks_grow reachable nobody
  have all (rank : Rank) : rank ∈ Rank.all := by cases rank <;> decide
  have same : Rank.all.filter (· ∈ ranks) ~ ranks :=
    (perm_ext_iff_of_nodup (Pairwise.filter _ (by decide)) distinct).2 (by simp [all])
  have : ranks.length ≤ 13 := same.length_eq ▸ length_filter_le _ Rank.all
  omega

example := somebody_captures (sample_reachable {} 14) (by decide)

/-- At the end the captured piles hold all 52 cards.

Rule: `snitchems.last-capture` -/
theorem all_captured (reachable : Reachable turns state) (finished : outcome state ≠ none) :
    state.captured.flatten ~ fullDeck := by
  obtain ⟨-, -, ends, -, stock⟩ := reachable.on_schedule
  have over : state.over := by simpa [outcome_eq_none] using finished
  have last := ends.1 over
  have late : 14 ≤ turns := by unfold gameLength at last; split at last <;> omega
  have capturer := somebody_captures reachable late
  suffices swept : state.table = [] by
    simpa [State.cards, flatten_hands over, swept, stock (by omega)] using conservation reachable
  cases reachable with
  | deal => omega
  | @play turns state play before accepted =>
    rw [next_eq] at *
    simp only [endTurn_keeps, midTurn_keeps] at last capturer
    have empty : (midTurn state play).stock = [] :=
      midTurn_keeps.2.2.1.trans (before.on_schedule.2.2.2.2 (by omega))
    generalize midTurn state play = middle at over capturer empty
    obtain ⟨seat, capturer⟩ := Option.ne_none_iff_exists'.1 capturer
    unfold endTurn at over ⊢
    split at over
    next all => simp only [all, empty, sweep, capturer, isEmpty_nil, if_true]
    next some => exact absurd over some

example := all_captured finished_reachable finished_over

end Spec.Snitchems
