import Thm.Snap.Lemmas.Prizes

/-! Which ties are accepted, and what a tie does. `Thm.Snap.First` says when shouts tie. -/

namespace Spec.Snap

variable {s : State} {calls : List Call}

/-- A tie is accepted exactly if the variant is on, and two or more different seats make calls that
are allowed and win the same rank, whatever their words.

Rule: `snap.tie` -/
theorem tie_accepted_iff (s : State) (calls : List Call) :
    s.refusal (.tie calls) = none ↔
      s.rules.tie.isSome ∧ 2 ≤ calls.length ∧ (calls.map (·.seat)).Nodup
        ∧ ∃ rank, ∀ call ∈ calls, s.refusal (.call call) = none ∧ Wins s call rank := by
  have ties : s.ties calls ↔ 2 ≤ calls.length ∧ (calls.map (·.seat)).Nodup
      ∧ ∃ rank, ∀ call ∈ calls, Wins s call rank := by
    match calls with
    | [] | [_] => simp [State.ties]
    | first :: second :: rest =>
      simp only [State.ties, wins_iff, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq,
        beq_iff_eq, Option.isSome_iff_exists]
      constructor
      · exact fun ⟨⟨⟨rank, wins⟩, all⟩, seats⟩ => ⟨by simp, seats, rank, wins ▸ all⟩
      · intro ⟨_, seats, rank, all⟩
        have wins := all first (by simp)
        exact ⟨⟨⟨rank, wins⟩, wins ▸ all⟩, seats⟩
  constructor
  · intro accepted
    obtain ⟨unfinished, variant, seated, own⟩ := refusal_eq_none.1 accepted
    have ⟨isIn, words, tied⟩ : (∀ call ∈ calls, s.isIn call.seat)
        ∧ (∀ call ∈ calls, call.word ∈ s.words) ∧ s.ties calls := by
      simp only [State.ownRefusal] at own
      repeat' split at own
      all_goals cases own
      simp_all [Action.seats, Action.calls]
    obtain ⟨two, seats, rank, wins⟩ := ties.1 tied
    exact ⟨variant rfl, two, seats, rank, fun call mem => ⟨call_accepted.2
      ⟨unfinished, seated _ (List.mem_map_of_mem mem), isIn _ mem, words _ mem⟩, wins _ mem⟩⟩
  · exact fun ⟨variant, two, seats, rank, each⟩ => tie_accepted variant
      (ties.2 ⟨two, seats, rank, fun _ mem => (each _ mem).2⟩) fun _ mem => (each _ mem).1

/-- A tie takes some prize off the table. -/
theorem tie_eq_pooled {rank : Rank} (h : Reachable s) (two : 2 ≤ calls.length)
    (wins : ∀ call ∈ calls, Wins s call rank) :
    ∃ prize : Prize, s.tie calls = pooled s prize ∧
      prize.Is s (fun pool => calls.any (TakesPool rank · pool))
        fun seat => calls.any (TakesPile s rank · seat) := by
  let prizeOf (call : Call) := (s.verdict call).prize?.getD ⟨rank, [], false⟩
  have each (call) (mem : call ∈ calls) : (s.verdict call).prize? = some (prizeOf call)
      ∧ (prizeOf call).rank = rank
      ∧ (prizeOf call).Is s (TakesPool rank call) (TakesPile s rank call) := by
    obtain ⟨prize, verdict, facts⟩ := prize_of_wins h (wins call mem)
    simpa [prizeOf, verdict, Verdict.prize?] using facts
  clear_value prizeOf
  have prizes : calls.filterMap (fun call => (s.verdict call).prize?) = calls.map prizeOf := by
    clear two wins
    induction calls with
    | nil => rfl
    | cons call rest ih =>
      simp [(each call (.head _)).1, ih fun other mem => each other (.tail _ mem)]
  refine ⟨⟨rank, (calls.map prizeOf).flatMap (·.piles), (calls.map prizeOf).any (·.pools)⟩, ?_,
    funext fun pool => ?_, fun seat some => ?_⟩
  · rw [State.tie, prizes]
    match calls with
    | first :: _ => rw [← (each first (by simp)).2.1]; rfl
  · have := fun call mem => congrFun (each call mem).2.2.pools pool
    rw [Bool.eq_iff_iff]
    simp only [Prize.takesPool, Bool.and_eq_true, List.any_map, List.any_eq_true] at this ⊢
    grind
  · have := fun call mem => (each call mem).2.2.piles seat some
    simp only [List.flatMap_map, List.mem_flatMap, List.any_eq_true]
    grind

/-- All that the calls would have won becomes one new pool, and nobody gains a card. The card that a
winner would have turned up first lies at the bottom.

Rule: `snap.tie` -/
def TieMakesPool (perform : Perform) : Prop :=
  ∀ (s : State) (calls : List Call) (rank : Rank),
    Reachable s → s.refusal (.tie calls) = none → (∀ call ∈ calls, Wins s call rank) →
    let pools pool := calls.any (TakesPool rank · pool)
    let piles seat := calls.any (TakesPile s rank · seat)
    (perform s (.tie calls)).layout = { s.cleared pools piles with
      pools := s.pools.filter (!pools ·) ++ [(s.haul pools piles).reverse] }

/-- A tie makes one new pool, and moves nothing else.

Rule: `snap.tie` -/
theorem tie_makes_pool : TieMakesPool State.perform := by
  intro s calls rank h accepted wins
  obtain ⟨prize, tie, is⟩ := tie_eq_pooled h ((tie_accepted_iff ..).1 accepted).2.1 wins
  simp only [State.perform, tie]
  exact layout_eq_iff.2 ⟨rfl, rfl, players_without, fun _ => is.hand, rfl,
    by simp only [pooled, State.without, is.winnings, is.pools], rfl, rfl⟩

example := tie_makes_pool (race { tie := some 0 }) [⟨0, .snap⟩, ⟨1, .snap⟩] .ace sample_reachable
  (by decide +kernel) (by decide +kernel)

end Spec.Snap
