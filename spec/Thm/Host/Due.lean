import Thm.Host.Lemmas.Run

/-! The host does what is due, asks to be woken for it, and does nothing more. -/

namespace Spec.Host

open Snap List

/-- The position stands, the host asks for a tick at `due`, and no message has come that late. -/
def WaitsUntil (progress : Progress) (schedule : List Arrival) (due : Nat) : Prop :=
  progress.actions = [] ∧ progress.deadline = some due ∧ ∀ arrival ∈ schedule, arrival.age < due
  deriving Decidable

/-- Let no shout race `before` a flip falls due: that which the seat in turn first asked for, or
else that of a turn which runs out. Then the host waits until it is due, and with any message from
then on it has made that seat's flip.

Rule: `snap.turn` -/
def FlipsWhenDue (host : Host) : Prop :=
  ∀ pos before later seat asked, InOrder (before ++ later) → pos.state.turn = some seat →
    racing pos before = [] → (flipsAsked pos before).head?.or pos.timing.turnMs = some asked →
    (∀ arrival ∈ later, dueAt pos asked ≤ arrival.age) →
    (host pos (before ++ later)).actions = [.flip seat] ∨
      WaitsUntil (host pos (before ++ later)) (before ++ later) (dueAt pos asked)

/-- Once a shout races, the position passes. Till then the host waits for the window to close, and
only while some seat that is still in has yet to shout. -/
def WindowCloses (host : Host) : Prop :=
  ∀ pos schedule, InOrder schedule → racing pos schedule ≠ [] →
    let window := inTime pos (racing pos schedule)
    (host pos schedule).actions ≠ [] ∨
      WaitsUntil (host pos schedule) schedule (closesAt pos window) ∧ ¬AllShouted pos.state window

/-- A window lasts its usual length, and no claim makes that more than `reactMs` longer. -/
def ClaimsHoldLittle (host : Host) : Prop :=
  ∀ pos schedule first due, InOrder schedule → (racing pos schedule).head? = some first →
    (host pos schedule).deadline = some due →
    let usual := first.age + pos.timing.windowMs + min (withinMs pos.state) 1000
    usual ≤ due ∧ due ≤ usual + pos.timing.reactMs ∧
      ((∀ arrived ∈ racing pos schedule, arrived.claim ≤ arrived.age) → due = usual)

/-- With no shout in the race and no flip to make, the host does nothing and waits for nothing. -/
def RestsOtherwise (host : Host) : Prop :=
  ∀ pos schedule, InOrder schedule → racing pos schedule = [] → flipsAsked pos schedule = [] →
    pos.state.turn = none ∨ pos.timing.turnMs = none →
    (host pos schedule).actions = [] ∧ (host pos schedule).deadline = none

/-- Once the position has passed, the host waits for nothing there, and no later message changes
its actions or the grace that it hands on. -/
def PassesOnce (host : Host) : Prop :=
  ∀ pos before later, (host pos before).actions ≠ [] →
    let after := host pos (before ++ later)
    after.actions = (host pos before).actions ∧ after.grace = (host pos before).grace ∧
      after.deadline = none

theorem passes_once : PassesOnce host := by
  intro pos before later acted
  have passed : (run pos pos.state.judge before).passed := by
    simp only [host, Race.progress] at acted; grind
  obtain ⟨more, ran⟩ := run_passed passed later
  simp [host, ran, Race.progress, Race.deadline, passed]

/-- The flip that is due is made, for the right seat.

Rule: `snap.turn` -/
theorem flips_when_due : FlipsWhenDue host := by
  intro pos before later seat asked ordered turn none cause after
  have flipper : pos.flipper = seat := by simp [Position.flipper, turn]
  have stays {before} (later) (flipped : (host pos before).actions = [.flip pos.flipper]) :
      (host pos (before ++ later)).actions = [.flip seat] :=
    flipper ▸ (passes_once pos before later (by simp [flipped])).1.trans flipped
  obtain ⟨stands, early⟩ | ⟨_, -, ⟨_, passed, empty⟩ | ⟨-, -, some⟩⟩ :=
    run_stage pos (pairwise_append.1 ordered).1
  · have deadline := stands.deadline
    simp only [none, ne_eq, not_true, if_false, turn, Option.isSome_some, if_true, cause]
      at deadline
    have empty := stands.shouts.trans (toJudge_eq_nil.2 none)
    cases later with
    | nil =>
      rw [append_nil]
      exact .inr ⟨stands.actions, deadline, by simpa [Race.isDue, deadline, empty] using early⟩
    | cons next rest =>
      have due : (run pos pos.state.judge before).isDue pos next.age := by
        simp [Race.isDue, deadline, after next]
      obtain ⟨_, stepped⟩ := step_passed (pos := pos) (judge := pos.state.judge) (arrival := next)
        (race := run pos pos.state.judge before) (by rw [Race.expire, if_pos due, passed_close])
      rw [append_cons]
      refine .inl (stays rest ?_)
      simp [host, run_snoc, stepped, Race.expire, due, Race.close, empty, Race.progress]
  · exact .inl (stays later (actions_flipped passed empty))
  · exact (some none).elim

theorem window_closes : WindowCloses host := by
  intro pos schedule ordered some
  obtain ⟨stands, early⟩ | ⟨_, -, passed⟩ := run_stage pos ordered
  · have deadline := stands.deadline.trans (if_pos some)
    simp only [Race.isDue, deadline, stands.passed, stands.shouts, Bool.or_eq_true,
      Bool.and_eq_true, allShouted_iff, ne_eq, toJudge_eq_nil, some] at early
    obtain ⟨arrival, mem⟩ := exists_mem_of_ne_nil schedule (by rintro rfl; exact some rfl)
    exact .inr ⟨⟨stands.actions, deadline, fun _ mem => by have := early _ mem; grind⟩,
      by have := early _ mem; grind⟩
  · exact .inl passed.actions

theorem claims_hold_little : ClaimsHoldLittle host := by
  intro pos schedule first due ordered head deadline usual
  obtain ⟨stands, -⟩ | ⟨_, -, passed⟩ := run_stage pos ordered
  · obtain ⟨later, window⟩ := head?_eq_some_iff.1 ((head?_inTime (pos := pos)).trans head)
    obtain rfl : closesAt pos (first :: later) = due := by
      have := stands.deadline.symm.trans deadline
      rwa [if_pos (by grind), window, Option.some.injEq] at this
    have least : usual ≤ closesAt pos (first :: later) :=
      Nat.le_trans (by unfold keepsOpen; split <;> omega) keepsOpen_le_closesAt
    refine ⟨least, closesAt_le.2 fun _ _ => by unfold keepsOpen; split <;> omega,
      fun past => Nat.le_antisymm (closesAt_le.2 fun arrived mem => ?_) least⟩
    have := past arrived (inTime_subset (window ▸ mem))
    unfold keepsOpen; split <;> omega
  · simp [host, Race.progress, Race.deadline, passed.passed] at deadline

theorem rests_otherwise : RestsOtherwise host := by
  intro pos schedule ordered none unasked untimed
  obtain ⟨stands, -⟩ | ⟨_, -, ⟨_, -, -, turn, cause⟩ | ⟨-, -, some⟩⟩ := run_stage pos ordered
  · exact ⟨stands.actions, stands.deadline.trans (by cases untimed <;> simp [*])⟩
  · grind
  · exact (some none).elim

end Spec.Host
