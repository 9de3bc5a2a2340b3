import Thm.Snap.Conservation
import Thm.Snap.Legal
import Thm.Snap.Lemmas.Rounds

/-! Stalemate is never declared too soon, and flipping never goes on for ever. -/

namespace Spec.Snap

variable {s : State}

/-- The count is true: that many flips led here, and none of them left a match showing. -/
private theorem Reachable.quiet_run (h : Reachable s) :
    ∃ start : State, start.flips s.quiet = s
      ∧ ∀ n, 0 < n → n ≤ s.quiet → (start.flips n).matchShows = false := by
  have fresh {t : State} (zero : t.quiet = 0) : ∃ start : State, start.flips t.quiet = t
      ∧ ∀ n, 0 < n → n ≤ t.quiet → (start.flips n).matchShows = false :=
    ⟨t, by rw [zero]; rfl, by omega⟩
  induction h with
  | deal => exact fresh rfl
  | @step s action _ accepted ih =>
    generalize s.perform action = t, step_of_accepted accepted = step
    cases step with
    | nothing => exact ih
    | @flip seat next =>
      cases shows : (s.flip seat).matchShows
      · obtain ⟨start, led, quiet⟩ := ih
        have count : (s.flip seat).quiet = s.quiet + 1 := by simp [quiet_flip, shows]
        have led : start.flips (s.quiet + 1) = s.flip seat :=
          (congrArg State.flipNext led).trans (flipNext_eq next)
        exact ⟨start, count ▸ led, by grind⟩
      · exact fresh (by simp [quiet_flip, shows])
    | _ => exact fresh rfl

/-- When stalemate is declared, no number of further flips shows a match.

Rule: `snap.stalemate` -/
theorem stalemate_sound (h : Reachable s)
    (declared : s.outcome.map (·.reason) = some "snap.stalemate") (n : Nat) :
    (s.flips n).matchShows = false := by
  have ⟨someIn, own, limit⟩ :
      0 < s.seatsIn.length ∧ s.rules.sharePile = false ∧ s.quietLimit ≤ s.quiet := by
    simp only [State.outcome, State.stalemate] at declared
    match h : s.seatsIn with
    | [] | [_] | _ :: _ :: _ => simp_all
  obtain ⟨start, led, quiet⟩ := h.quiet_run
  have own : start.rules.sharePile = false := by rwa [← rules_flips start s.quiet, led]
  have kept : Kept start s := led ▸ kept_flips own s.quiet
  rw [kept.seatsIn own] at someIn
  have limit : start.seatsIn.length * period start + start.seatsIn.length ≤ s.quiet := by
    rwa [kept.quietLimit own] at limit
  have cycle := Nat.mul_pos someIn (period_pos own)
  have never (m : Nat) : 0 < m → (start.flips m).matchShows = false := by
    induction m using Nat.strongRecOn with
    | _ m ih =>
      intro positive
      by_cases counted : m ≤ s.quiet
      · exact quiet m positive counted
      · obtain ⟨earlier, rfl⟩ :
            ∃ earlier, m = earlier + start.seatsIn.length + start.seatsIn.length * period start :=
          ⟨m - start.seatsIn.length - start.seatsIn.length * period start, by omega⟩
        rw [matchShows_periodic own]
        exact ih _ (by omega) (by omega)
  rw [← led, ← flips_add]
  exact never _ (by omega)

example : (deadlock.flips 1000).matchShows = false :=
  stalemate_sound sample_reachable deadlock_stalemate 1000

/-- At most this many flips can pass before a match or the end. -/
private def flipsLeft (s : State) : Nat :=
  if s.rules.sharePile then s.cards.length - s.shared.length else s.quietLimit - s.quiet

private theorem flipsLeft_flip {seat : Nat} (h : Reachable s)
    (accepted : s.refusal (.flip seat) = none)
    (stock : s.rules.sharePile → (s.hand seat).stock ≠ [])
    (quiet : (s.flip seat).matchShows = false) : flipsLeft (s.flip seat) < flipsLeft s := by
  cases shared : s.rules.sharePile
  · have := (two_in (flip_accepted.1 accepted).1).2
    simp [flipsLeft, State.stalemate, shared, (kept_flip shared).quietLimit shared, quiet_flip,
      quiet] at this ⊢
    omega
  · have bound : (s.flip seat).cards.length = _ := (h.cards_perm accepted).length_eq
    have := List.length_pos_iff.2 (stock shared)
    have grows : (s.flip seat).shared.length = s.shared.length + 1 := by
      simp [State.flip, State.turnUp, shared]; omega
    have : (s.flip seat).shared.length ≤ (s.flip seat).cards.length := by
      simp only [State.cards, List.length_append, List.length_map]; omega
    simp only [flipsLeft, rules_flip, shared, if_true]
    omega

/-- Accepted flips alone lead to a match or to the end of the game.

Rule: `snap.stalemate`, `snap.flip`, `snap.one-pile` -/
theorem flipping_reaches_match_or_end (h : Reachable s) :
    ∃ (seats : List Nat) (t : State),
      s.run (seats.map .flip) = some t ∧ (t.matchShows ∨ t.over) := by
  induction left : flipsLeft s using Nat.strongRecOn generalizing s with
  | _ n ih =>
    cases over : s.over
    · obtain ⟨seat, -, -, stock, accepted⟩ := flipper_holds_card h over
      cases shows : (s.flip seat).matchShows
      · obtain ⟨seats, t, run, ends⟩ :=
          ih _ (left ▸ flipsLeft_flip h accepted stock shows) (h.step accepted) rfl
        exact ⟨seat :: seats, t, (run_cons accepted).trans run, ends⟩
      · exact ⟨[seat], s.flip seat, run_cons accepted, .inl shows⟩
    · exact ⟨[], s, rfl, .inr over⟩

example := flipping_reaches_match_or_end (s := twoDecks) sample_reachable

end Spec.Snap
