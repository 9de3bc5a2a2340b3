import Thm.Snitchems.Conservation
import Thm.Snitchems.Length

/-! What an accepted play may take, and when it must. `IsCatch` is in `Thm.Snitchems.Shapes`. -/

namespace Spec.Snitchems

open List

variable {state : State} {play : Play} {turns : Nat}

/-- In an unfinished game, a capture is accepted exactly if the seat to play holds the card and the
catch has one of the shapes that the rules in play allow.

Rule: `snitchems.one-capture`, `snitchems.held`, `snitchems.value`, `snitchems.pair`, `snitchems.make`, `snitchems.make-and-pair`, `snitchems.any-pairs`, `snitchems.groups` -/
theorem one_capture (reachable : Reachable turns state) (captures : play.taken ≠ []) :
    whyIllegal state play = none ↔
      outcome state = none ∧ play.seat = state.turn ∧ play.card ∈ state.hand play.seat ∧
        IsCatch state.rules state.table play.card play.taken := by
  have inside := reachable.turn_lt
  have on (shape : IsCatch state.rules state.table play.card play.taken) :
    ∀ card ∈ play.taken, card ∈ state.table := shape.1.2
  rw [accepted_iff, isAmong_catches_iff reachable.distinct, outcome_eq_none]
  grind

example :=
  (one_capture (sample_reachable {} 0) (play := samplePlay {} 0) (by decide +kernel)).1
    (by decide +kernel)

theorem trail_accepted_iff (reachable : Reachable turns state) (trails : play.taken = []) :
    whyIllegal state play = none ↔
      outcome state = none ∧ play.seat = state.turn ∧ play.card ∈ state.hand play.seat ∧
        ∀ card ∈ if state.rules.freeTrail then [play.card] else state.hand play.seat,
          ¬∃ taken, IsCatch state.rules state.table card taken := by
  have inside := reachable.turn_lt
  simp only [accepted_iff, ← canCapture_iff reachable.distinct, outcome_eq_none, trails, mayTrail,
    Bool.not_eq_true', any_eq_false]
  grind

/-- Without `free-trail`, a trail is accepted exactly if no card in the hand has a catch.

Rule: `snitchems.must-capture`, `snitchems.trail` -/
theorem must_capture (reachable : Reachable turns state) (strict : state.rules.freeTrail = false)
    (trails : play.taken = []) :
    whyIllegal state play = none ↔
      outcome state = none ∧ play.seat = state.turn ∧ play.card ∈ state.hand play.seat ∧
        ∀ card ∈ state.hand play.seat, ¬∃ taken, IsCatch state.rules state.table card taken := by
  simpa only [strict, Bool.false_eq_true, if_false] using trail_accepted_iff reachable trails

example :=
  (must_capture (sample_reachable {} 1) (play := samplePlay {} 1) (by decide +kernel)
    (by decide +kernel)).1 (by decide +kernel)

/-- Under `free-trail`, a trail is accepted exactly if the card played has no catch.

Rule: `snitchems.free-trail` -/
theorem must_capture_free_trail (reachable : Reachable turns state) (free : state.rules.freeTrail)
    (trails : play.taken = []) :
    whyIllegal state play = none ↔
      outcome state = none ∧ play.seat = state.turn ∧ play.card ∈ state.hand play.seat ∧
        ¬∃ taken, IsCatch state.rules state.table play.card taken := by
  simpa only [free, if_true, forall_mem_singleton] using trail_accepted_iff reachable trails

example :=
  let free : Rules := { freeTrail := true }
  (must_capture_free_trail (sample_reachable free 1) (play := samplePlay free 1) (by decide +kernel)
    (by decide +kernel)).1 (by decide +kernel)

/-- A card whose rank is on the table is never trailed. -/
theorem trail_has_new_rank (reachable : Reachable turns state)
    (accepted : whyIllegal state play = none)
    (trails : play.taken = []) : ∀ card ∈ state.table, card.rank ≠ play.card.rank := by
  obtain ⟨-, -, held, idle⟩ := (trail_accepted_iff reachable trails).1 accepted
  exact fun card mem same => idle play.card (by split <;> simp [held])
    ((canCapture_iff reachable.distinct).1 (canCapture_of_rank reachable.distinct mem same))

example :=
  trail_has_new_rank (sample_reachable {} 1) (play := samplePlay {} 1) (by decide +kernel)
    (by decide +kernel) (sample {} 1).table.head! (by decide +kernel)

/-- A capture that a J, Q or K makes, or that takes one, is a pairing.

Rule: `snitchems.pair`, `snitchems.value` -/
theorem courts_only_pair (reachable : Reachable turns state)
    (accepted : whyIllegal state play = none)
    (captures : play.taken ≠ []) {court : Card} (involved : court ∈ play.card :: play.taken)
    (valueless : value court.rank = none) :
    IsPair state.rules state.table play.card.rank play.taken :=
  ((one_capture reachable captures).1 accepted).2.2.2.court involved valueless

example :=
  courts_only_pair (sample_reachable {} 37) (play := samplePlay {} 37)
    (court := (samplePlay {} 37).card) (by decide +kernel) (by decide +kernel) mem_cons_self
    (by decide +kernel)

/-- Before the last sweep, a J, Q or K leaves the table only when a card of its rank takes it.

Rule: `snitchems.pair` -/
theorem courts_leave_by_pairing (reachable : Reachable turns state)
    (accepted : whyIllegal state play = none) (unfinished : outcome (next state play) = none)
    {court : Card} (valueless : value court.rank = none)
    (was : court ∈ state.table) (gone : court ∉ (next state play).table) :
    court ∈ play.taken ∧ court.rank = play.card.rank := by
  rw [next_eq] at unfinished gone
  rw [endTurn_table (.inl (outcome_eq_none.1 unfinished)), midTurn] at gone
  have taken : court ∈ play.taken := by
    split at gone <;> simp_all [trail, capture, playCard, mem_without]
  exact ⟨taken, (courts_only_pair reachable accepted (ne_nil_of_mem taken) (mem_cons_of_mem _ taken)
    valueless).2.1 _ taken⟩

example :=
  courts_leave_by_pairing (sample_reachable {} 37) (play := samplePlay {} 37)
    (court := (samplePlay {} 37).taken.head!) (by decide +kernel) (by decide +kernel)
    (by decide +kernel) (by decide +kernel) (by decide +kernel)

end Spec.Snitchems
