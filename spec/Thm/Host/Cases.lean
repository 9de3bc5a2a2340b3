import Thm.Host.Fair

/-! Races that the kernel runs: examples of the theorems of `Thm.Host.Fair`, schedules which show
that their hypotheses are needed, and wrong hosts. The window is 500 ms and `reactMs` 1,000. In the
position `race`, seats 1 and 2 each show an ace, and seat 0 is to flip. -/

namespace Spec.Host

open Snap

/-- The judge, sorting by insertion so that the kernel can run it. -/
private def runnable : Judge := fun s shouts =>
  let heard := shouts.mapIdx fun index shout => s.hear shout index
  let claims := sortBy (·.atMs ≤ ·.atMs) (heard.filterMap Except.toOption)
  let queue := sortBy (·.time ≤ ·.time) <|
    s.clockwise.filterMap fun seat => claims.find? (·.call.seat == seat)
  { actions := (s.settle queue).map (·.1)
    results := heard.map fun
      | .ok claim => claim.result queue (s.settle queue)
      | .error result => result }

private theorem judge_eq : State.judge = runnable := by
  funext s shouts
  simp only [State.judge, State.queue, mergeSort_eq_sortBy Claim.time,
    mergeSort_eq_sortBy fun claim : Claim => claim.atMs]
  rfl

/-- Wrong: the first shout to arrive wins. -/
def firstToArrive : Host := fun _ state schedule =>
  (state.judge (((shoutsIn state schedule).take 1).map (·.shout))).actions

/-- Wrong: a flip waits for the window, but leaves no time to react. -/
def hastyFlips : Host := fun timing => actions { timing with reactMs := 0 }

/-- Wrong: every claimed time is believed. -/
def trusting : Host := fun timing state schedule =>
  (state.judge ((inTime timing.windowMs (shoutsIn state schedule)).map (·.shout))).actions

local macro "run_race" : tactic =>
  `(tactic| (simp only [firstToArrive, hastyFlips, trusting, actions, snapTable, judge_eq]
             decide +kernel))

instance {timing : Timing} {arrived : Arrived} : Decidable (Honest timing arrived) :=
  let word := arrived.shout.atMs
  let touch := arrived.shout.touchMs.getD word
  decidable_of_iff (max word touch ≤ arrived.age ∧ arrived.age < min word touch + timing.windowMs)
    ⟨fun _ => ⟨(arrived.age - max word touch).toNat, by grind⟩, fun ⟨_, _⟩ => by grind⟩

deriving instance DecidableEq for Arrived

/-- The seat calls `snap`, and claims this time. -/
def says (seat : Nat) (atMs : Int) : Shout := { call := ⟨seat, .snap⟩, atMs }

def callOf (seat : Nat) : Action := .call ⟨seat, .snap⟩

/-! ## Examples -/

/-- Seat 0 asks to flip at once. Seat 2 is 20 ms quicker than seat 1, on a much slower line. -/
private def quickButFar : List Arrival :=
  [⟨20, .flip 0⟩, ⟨710, .shout (says 1 700)⟩, ⟨1100, .shout (says 2 680)⟩]

private theorem listed (seat : Nat) :
    shoutsBy seat ((shoutsIn (race {}) quickButFar).map (·.shout)) =
      shoutsBy seat [says 1 700, says 2 680] :=
  congrArg _ (by decide +kernel)

example : actions {} (race {}) quickButFar = [callOf 2] := by run_race

example :=
  window_gathers (table := snapTable {} (race {})) (schedule := quickButFar)
    (judged := [says 1 700, says 2 680]) (by decide) (by decide +kernel)

example :=
  judges_those_in_time {} (race {}) quickButFar (by decide) (by decide +kernel) (by decide +kernel)
    (by run_race)

example :=
  first_action_is_fair {} (race {}) quickButFar _ (by decide) listed (by decide +kernel)
    (by decide +kernel) (by decide +kernel) (by run_race)

example :=
  no_flip_covers_call {} (race {}) quickButFar (by decide) (by decide +kernel) ⟨710, says 1 700⟩
    (by decide +kernel) (by decide) (.inl (by decide)) (callOf 2) (by run_race)

example := flips_only_if_first {} (race {}) [⟨20, .flip 0⟩] (by decide) (by run_race)

/-- Seat 2 calls after 300 ms. Seat 1 reacts later, has a round trip of 20 ms, and claims 0 ms. -/
def lying (reacted : Nat) : List Arrival :=
  [⟨310, .shout (says 2 300)⟩, ⟨reacted + 20, .shout (says 1 0)⟩]

example :=
  lie_gains_little {} (race {}) (lying 781) ⟨310, says 2 300⟩ 1 20 781 (by decide) (by decide)
    (by decide +kernel) (by decide +kernel) (by decide +kernel)

/-! ## The limits -/

/-- The bound on a lie is met: the liar is 480 ms slower, and wins. -/
theorem lie_gains_that_much : actions {} (race {}) (lying 780) = [callOf 1] := by run_race

/-- A round trip of exactly the window loses a dead heat that seat 0 should win. It also lets a flip
cover a match that was called just within `reactMs`. -/
theorem exact_window_loses :
    actions {} (race {}) [⟨300, .shout (says 1 300)⟩, ⟨800, .shout (says 0 300)⟩] = [callOf 1] ∧
    ((race {}).judge [says 1 300, says 0 300]).actions = [callOf 0] ∧
    actions {} (race {}) [⟨0, .flip 0⟩, ⟨1500, .shout (says 1 1000)⟩] = [.flip 0] := by run_race

/-- If more than a second counts as the same time, a tie can be missed on lines with no delay. -/
theorem long_tie_is_missed :
    let state := race { tie := some 2000 }
    actions {} state [⟨0, .shout (says 1 0)⟩, ⟨1500, .shout (says 2 1500)⟩] = [callOf 1] ∧
    (state.judge [says 1 0, says 2 1500]).actions = [.tie [⟨1, .snap⟩, ⟨2, .snap⟩]] := by run_race

/-- If a seat's second shout overtakes its first, the second counts. -/
theorem overtaken_shout_is_lost :
    actions {} (race {})
      [⟨410, .shout (says 1 400)⟩, ⟨420, .shout (says 1 300)⟩, ⟨430, .shout (says 2 350)⟩] =
        [callOf 2] ∧
    ((race {}).judge [says 1 400, says 1 300, says 2 350]).actions = [callOf 1] := by run_race

/-! ## The wrong hosts fail -/

theorem firstToArrive_fails :
    ¬FirstActionIsFair firstToArrive ∧ ¬JudgesThoseInTime firstToArrive :=
  ⟨fun fair => absurd (fair {} (race {}) quickButFar _ (by decide) listed (by decide +kernel)
      (by decide +kernel) (by decide +kernel) (judge_noFlip _ _)) (by run_race),
    fun fair => absurd (fair {} (race {}) quickButFar (by decide) (by decide +kernel)
      (by decide +kernel) (judge_noFlip _ _)) (by run_race)⟩

theorem hastyFlips_fails : ¬NoFlipCoversCall hastyFlips := fun waits =>
  absurd (waits {} (race {}) quickButFar (by decide) (by decide +kernel) ⟨710, says 1 700⟩
    (by decide +kernel) (by decide) (.inl (by decide))) (by run_race)

theorem hastyFlips_is_early : ¬FlipsOnlyIfFirst hastyFlips := fun first => by
  obtain ⟨asked, -, due⟩ := first {} (race {}) quickButFar (by decide) (by run_race)
  have := due ⟨710, says 1 700⟩ (by decide +kernel)
  rw [if_pos (by decide +kernel)] at this
  simp only at this
  omega

theorem trusting_fails : ¬LieGainsLittle trusting := fun bounded =>
  bounded {} (race {}) (lying 781) ⟨310, says 2 300⟩ 1 20 781 (by decide) (by decide)
    (by decide +kernel) (by decide +kernel) (by decide +kernel) (by run_race)

end Spec.Host
