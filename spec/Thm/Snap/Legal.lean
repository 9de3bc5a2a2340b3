import Thm.Snap.Samples

/-! Play never stalls, and the list of actions agrees with the check. -/

namespace Spec.Snap

variable {s : State}

theorem two_in (unfinished : s.over = false) :
    (∃ a b rest, s.seatsIn = a :: b :: rest) ∧ s.stalemate = false := by
  simp only [State.over, State.outcome] at unfinished
  match h : s.seatsIn with
  | [] | [_] | _ :: _ :: _ => simp_all

/-- Of two seats in, at most one is in without cards. -/
theorem exists_nextFlipper (unfinished : s.over = false) : ∃ seat, s.nextFlipper = some seat := by
  obtain ⟨⟨a, b, rest, h⟩, -⟩ := two_in unfinished
  have distinct : s.seatsIn.Nodup := List.nodup_range.filter _
  have isIn : ∀ seat ∈ s.seatsIn, s.isIn seat := fun _ mem => (List.mem_filter.1 mem).2
  obtain ⟨seat, holds⟩ : ∃ seat, s.holds seat := by
    rw [h] at distinct isIn
    have := isIn a (by simp)
    have := isIn b (by simp)
    grind [State.isIn]
  exact Option.isSome_iff_exists.1
    (List.find?_isSome.2 ⟨seat, mem_clockwise.2 (lt_of_holds holds), holds⟩)

/-- In an unfinished game there is a seat to flip. It holds a card, which with a shared pile is in
its stock, and its flip is accepted.

Rule: `snap.turn`, `snap.flip` -/
theorem flipper_holds_card (h : Reachable s) (unfinished : s.over = false) :
    ∃ seat, s.turn = some seat ∧ 0 < s.held seat ∧ (s.rules.sharePile → (s.hand seat).stock ≠ [])
      ∧ s.refusal (.flip seat) = none := by
  obtain ⟨seat, next⟩ := exists_nextFlipper unfinished
  have holds : 0 < s.held seat := by simpa [State.holds] using holds_nextFlipper next
  refine ⟨seat, by simp [State.turn, *], holds, fun shared empty => ?_,
    flip_accepted.2 ⟨unfinished, next⟩⟩
  simp [State.held, Hand.size, empty, h.no_piles shared] at holds

example := flipper_holds_card (s := twoDecks) sample_reachable (by decide +kernel)

/-- An unfinished game has a legal action, and a finished one has none.

Rule: `game.over`, `snap.turn` -/
theorem no_action_iff_over (s : State) : s.legalActions = [] ↔ s.over := by
  cases over : s.over
  · obtain ⟨seat, next⟩ := exists_nextFlipper over
    simp [State.legalActions, over, next]
  · simp [State.legalActions, over]

/-- A finished game accepts nothing, not even a tie.

Rule: `game.over` -/
theorem over_refuses_all (over : s.over) (action : Action) :
    s.refusal action = some "game.over" := by
  simp [State.refusal, sharedRefusal, refuseOver, over]

example : deadlock.refusal (.flip 1) = some "game.over" :=
  over_refuses_all (by simpa [State.over] using congrArg Option.isSome deadlock_stalemate) _

/-- The listed actions are exactly the accepted ones, ties aside.

Rule: `snap.turn`, `snap.call`, `snap.out` -/
theorem listed_iff_accepted (s : State) (action : Action) :
    action ∈ s.legalActions ↔ s.refusal action = none ∧ action.isTie = false := by
  cases over : s.over
  · cases action with
    | flip seat => simp [State.legalActions, flip_accepted, Action.isTie, over]
    | call call =>
      cases call
      simp [State.legalActions, call_accepted, Action.isTie, over, State.seatsIn, State.seats]
      grind
    | tie calls => simp [State.legalActions, Action.isTie, over]
  · simp [State.legalActions, over, over_refuses_all]

end Spec.Snap
