import Thm.Snitchems.Conservation
import Thm.Snitchems.Length

/-! The list of legal plays, against the check of one play. -/

namespace Spec.Snitchems

open List

variable {state : State} {play : Play} {turns : Nat}

theorem mem_legalActions : play ∈ legalActions state ↔
    play.seat = state.turn ∧ play.card ∈ state.hand state.turn ∧
      (mayTrail state.rules state.table (state.hand state.turn) play.card ∧ play.taken = [] ∨
        ∃ found ∈ catches state.rules state.table play.card, sortCards found = play.taken) := by
  obtain ⟨seat, card, taken⟩ := play
  simp only [legalActions, mem_flatMap, mem_map, mem_append, (sortCards_perm _).mem_iff,
    (sortBy_perm _ _).mem_iff, mem_eraseDups, mem_ite_nil_right, mem_singleton, Play.mk.injEq]
  constructor
  · rintro ⟨_, held, _, allowed, rfl, rfl, rfl⟩; exact ⟨rfl, held, allowed⟩
  · rintro ⟨rfl, held, allowed⟩; exact ⟨_, held, _, allowed, rfl, rfl, rfl⟩

private theorem unfinished_of_held {seat : Nat} {card : Card} (held : card ∈ state.hand seat) :
    state.over = false := by
  have inside : seat < state.hands.length := by grind [State.hand]
  exact all_eq_false.2 ⟨_, getElem_mem inside, by grind [State.hand]⟩

/-- The listed plays are exactly the accepted ones, with their catches sorted. -/
theorem listed_iff_accepted (reachable : Reachable turns state) :
    { play with taken := sortCards play.taken } ∈ legalActions state ↔
      whyIllegal state play = none := by
  have inside := reachable.turn_lt
  have trails : sortCards play.taken = [] ↔ play.taken = [] :=
    (sortCards_eq_iff (other := [])).trans perm_nil
  have shape (among : isAmong play.taken (catches state.rules state.table play.card)) :=
    (isAmong_catches_iff reachable.distinct).1 among
  simp only [mem_legalActions, accepted_iff, sortCards_eq_iff, trails, ← isAmong_iff]
  constructor
  · rintro ⟨turn, held, ⟨may, trail⟩ | among⟩
    · simp [*, unfinished_of_held held]
    · have on : ∀ card ∈ play.taken, card ∈ state.table := (shape among).1.2
      simpa [turn, held, among, inside, unfinished_of_held held, (shape among).ne_nil] using on
  · grind

example :
    let unsorted := [⟨.three, .clubs⟩, ⟨.two, .hearts⟩, ⟨.two, .spades⟩]
    whyIllegal (sample {} 0) ⟨0, ⟨.ace, .clubs⟩, unsorted⟩ = none :=
  (listed_iff_accepted (sample_reachable {} 0)).1 (by decide +kernel)

/-- Every listed play is accepted as it stands. -/
theorem accepted_of_listed (reachable : Reachable turns state)
    (listed : play ∈ legalActions state) :
    whyIllegal state play = none := by
  have sorted : sortCards play.taken = play.taken := by
    obtain ⟨-, trail⟩ | ⟨found, -, taken⟩ := (mem_legalActions.1 listed).2.2
    · rw [trail]; rfl
    · rw [← taken]; exact sortCards_eq_iff.2 (sortCards_perm found)
  exact (listed_iff_accepted reachable).1 (by rwa [sorted])

example := accepted_of_listed (sample_reachable {} 0) (play := samplePlay {} 0) (by decide +kernel)

/-- An unfinished game has a legal play, and a finished one has none.

Rule: `game.over` -/
theorem playable_iff_unfinished (reachable : Reachable turns state) :
    legalActions state ≠ [] ↔ outcome state = none := by
  rw [outcome_eq_none]
  constructor
  · intro some
    obtain ⟨play, listed⟩ := exists_mem_of_ne_nil _ some
    exact unfinished_of_held (mem_legalActions.1 listed).2.1
  · intro unfinished
    obtain ⟨_, -, ends, holds, -⟩ := reachable.on_schedule
    by_cases able : ∃ card ∈ state.hand state.turn, canCapture state.rules state.table card
    · obtain ⟨card, held, able⟩ := able
      obtain ⟨found, mem⟩ := exists_mem_of_ne_nil _ (of_decide_eq_true able)
      exact ne_nil_of_mem (a := ⟨state.turn, card, sortCards found⟩)
        (mem_legalActions.2 ⟨rfl, held, .inr ⟨found, mem, rfl⟩⟩)
    · obtain ⟨card, held⟩ := exists_mem_of_ne_nil _ (holds (by grind))
      exact ne_nil_of_mem (a := ⟨state.turn, card, []⟩)
        (mem_legalActions.2 ⟨rfl, held, .inl ⟨by grind [mayTrail], rfl⟩⟩)

example := playable_iff_unfinished (sample_reachable {} 1)

end Spec.Snitchems
