import Thm.Snap.First

/-! What `slap` and `grab` promise. The shared pile of `slap` is in `Thm.Snap.Variants.OnePile`. -/

namespace Spec.Snap

/-- A call that would win is void without a hand on the pile, or on the object.

Rule: `snap.slap`, `snap.grab` -/
def NoTouchNoWin (judge : Judge) : Prop :=
  ∀ (s : State) (shouts : List Shout) (place : Nat) (shout : Shout) (rank : Rank),
    s.rules.slap ∨ s.rules.grab → shouts[place]? = some shout →
    s.refusal (.call shout.call) = none → Wins s shout.call rank → shout.touchMs = none →
    (judge s shouts).results[place]? = some .void

/-- Under `slap` and `grab`, a shout alone wins nothing.

Rule: `snap.slap`, `snap.grab` -/
theorem no_touch_no_win : NoTouchNoWin State.judge := by
  intro s shouts place shout rank variant given accepted wins untouched
  have needed : s.rules.needTouch := Bool.or_eq_true_iff.2 variant
  have unheard : ¬Heard s shout := by grind [Heard, wins_iff, isWrong_iff, rank_wrong]
  simpa [accepted, unheard] using (others_do_nothing s shouts).2.1 place shout given (unheard ·.2.1)

example := no_touch_no_win (race { slap := true }) [⟨⟨0, .snap⟩, 0, none⟩] 0 _ .ace
  (by decide +kernel) rfl (by decide +kernel) (by decide +kernel) rfl

/-- The shout would win, and the seat touched at this time. -/
def TouchesAt (s : State) (shout : Shout) (time : Int) : Prop :=
  (∃ rank, Wins s shout.call rank) ∧ shout.touchMs = some time

/-- Of winning shouts, the first to touch wins, whoever shouted first. Under `tie` it must be ahead
by more than `within_ms`.

Rule: `snap.slap`, `snap.grab` -/
def FirstTouchWins (judge : Judge) : Prop :=
  ∀ (s : State) (shouts : List Shout) (place : Nat) (shout : Shout) (time : Int),
    s.rules.slap ∨ s.rules.grab → Counts s shouts place shout → TouchesAt s shout time →
    (∀ other ∈ shouts, other ≠ shout →
      ∃ later, TouchesAt s other later ∧ time + (s.rules.tie.getD 0 : Nat) < later) →
    (judge s shouts).actions.head? = some (.call shout.call) ∧
      (judge s shouts).results[place]? = some .won

/-- Under `slap` and `grab`, the first hand wins.

Rule: `snap.slap`, `snap.grab` -/
theorem first_touch_wins : FirstTouchWins State.judge := by
  intro s shouts place shout time variant counts touches others
  have needed : s.rules.needTouch := Bool.or_eq_true_iff.2 variant
  have timed {shout time} (h : TouchesAt s shout time) :
      s.timeOf shout = time ∧ ¬IsWrong s shout.call := by
    obtain ⟨⟨rank, wins⟩, touch⟩ := h
    rw [wins_iff] at wins
    cases verdict : s.verdict shout.call <;>
      simp_all [State.timeOf, isWrong_iff, rank_wrong, rank_void]
  have ahead {elsewhere other} (too : Counts s shouts elsewhere other) (different : other ≠ shout) :
      s.timeOf shout + (s.rules.tie.getD 0 : Nat) < s.timeOf other := by
    obtain ⟨later, touched, gap⟩ := others other (List.mem_of_getElem? too.1) different
    rwa [(timed touches).1, (timed touched).1]
  obtain ⟨action, result, head, given, -, effect, -⟩ := first_is_never_late s shouts place shout
    ⟨counts, fun _ _ too different => .inl (by have := ahead too different; omega)⟩
  obtain ⟨rfl, -, won⟩ := effect.1 fun other ⟨⟨_, too⟩, after, _, within, tie, close⟩ => by
    have := ahead too (by rintro rfl; exact after.asymm after)
    rw [tie, Option.getD_some] at this
    omega
  exact ⟨head, won (timed touches).2 ▸ given⟩

/-- Under `grab`, the other seat of `twoShouts` touches after seat 1. -/
theorem twoShouts_later (other : Shout) (mem : other ∈ twoShouts)
    (different : other ≠ ⟨⟨1, .snap⟩, 20, some 30⟩) :
    ∃ later, TouchesAt (race { grab := true }) other later
      ∧ (30 : Int) + ((race { grab := true }).rules.tie.getD 0 : Nat) < later := by
  obtain rfl : other = ⟨⟨0, .snap⟩, 10, some 40⟩ := by simpa [twoShouts, different] using mem
  exact ⟨40, ⟨⟨.ace, by decide +kernel⟩, rfl⟩, by decide +kernel⟩

example := first_touch_wins (race { grab := true }) twoShouts 1 ⟨⟨1, .snap⟩, 20, some 30⟩ 30
  (by decide +kernel) (by decide +kernel) ⟨⟨.ace, by decide +kernel⟩, rfl⟩ twoShouts_later

end Spec.Snap
