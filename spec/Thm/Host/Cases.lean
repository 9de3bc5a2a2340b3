import Thm.Host.Answers
import Thm.Host.Due
import Thm.Host.Grace

/-! Races that the kernel runs: examples of the host's theorems, and schedules which show that their
hypotheses are needed. The window is 500 ms and `reactMs` 1,000. -/

namespace Spec.Host

open Snap

/-- Runs the host, and any of these wrong ones, in the kernel. -/
macro "run_race" wrong:ident* : tactic =>
  `(tactic| (try simp only [$[$wrong:ident],*]
             simp only [host, ruling, dueAtOnce, dueAfterwards, judge_eq]
             decide +kernel))

/-- Seats 1 and 2 each show an ace, and seat 0 is to flip. -/
def aces : Position := { state := race {} }

/-- Seat 1 shows an ace that matches nothing, and seat 0 is to flip. There has just been a race. -/
def afterRace (flipped := false) : Position :=
  { state := unlike {} 1, grace := some { untilMs := 1000, flipped } }

/-- The seat calls `snap`, and claims this time. -/
def says (seat : Nat) (atMs : Int) : Shout := { call := ⟨seat, .snap⟩, atMs }

def callOf (seat : Nat) : Action := .call ⟨seat, .snap⟩

/-- These messages, and a tick long after. -/
def thenTick (schedule : List Arrival) : List Arrival := schedule ++ [⟨9000, .tick⟩]

/-! ## Examples -/

/-- Seat 0 asks to flip at once. Seat 2 is 20 ms quicker than seat 1, on a much slower line. -/
def quickButFar : List Arrival :=
  thenTick [⟨20, .flip 0⟩, ⟨710, .shout (says 1 700)⟩, ⟨1100, .shout (says 2 680)⟩]

theorem quickButFar_made (seat : Nat) :
    shoutsBy seat ((racing aces quickButFar).map (·.shout)) =
      shoutsBy seat [says 1 700, says 2 680] :=
  congrArg _ (by decide +kernel)

theorem quickButFar_won : (host aces quickButFar).actions = [callOf 2] := by run_race

theorem quickButFar_raced : Raced (host aces quickButFar).actions := by
  rw [quickButFar_won]; decide

example := judges_those_in_time aces quickButFar (by decide) quickButFar_raced

example :=
  first_action_is_fair aces quickButFar _ (by decide) quickButFar_made (by decide +kernel)
    (by decide +kernel) (by decide +kernel) quickButFar_raced

example :=
  no_flip_covers_call aces quickButFar (by decide) (by decide +kernel) ⟨710, says 1 700⟩
    (by decide +kernel) (by decide) (.inl (by decide)) (callOf 2) (by simp [quickButFar_won])

example := flips_only_if_first aces (thenTick [⟨20, .flip 0⟩]) (by decide) (by run_race)

/-- Seat 2 calls after 300 ms. Seat 1 reacts later, has a round trip of 20 ms, and claims 0 ms. -/
def lying (reacted : Nat) : List Arrival :=
  thenTick [⟨310, .shout (says 2 300)⟩, ⟨reacted + 20, .shout (says 1 0)⟩]

example :=
  lie_gains_little aces (lying 781) ⟨310, says 2 300⟩ 1 20 781 (by decide) (by decide)
    (by decide +kernel) (by decide +kernel) (by decide +kernel)

/-- Seat 1 sends a call at once, and claims a time still to come. Seat 2 calls at `reacted`. -/
def ahead (claimed reacted : Nat) : List Arrival :=
  thenTick [⟨0, .shout (says 1 claimed)⟩, ⟨reacted + 10, .shout (says 2 reacted)⟩]

example :=
  earlier_reaction_wins aces (ahead 933 550) ⟨560, says 2 550⟩ 1 (by decide) (by decide)
    (by decide +kernel) (by decide +kernel)

example :=
  flips_when_due aces [⟨20, .flip 0⟩] [⟨1500, .tick⟩] 0 20 (by decide) (by decide +kernel) rfl
    (by decide +kernel) (by decide +kernel)

example := window_closes aces quickButFar (by decide) (by decide +kernel)

example :=
  claims_hold_little aces [⟨0, .shout (says 1 5000)⟩] ⟨0, says 1 5000⟩ 1500 (by decide)
    (by decide +kernel) (by run_race)

example := rests_otherwise aces [⟨20, .flip 1⟩] (by decide) rfl (by decide +kernel) (.inr rfl)

example := passes_once aces quickButFar [⟨9000, .flip 0⟩] quickButFar_raced.1

example := one_answer_each aces quickButFar (by run_race)

example :=
  answers_as_judged aces quickButFar (by decide) quickButFar_raced (⟨2, .snap⟩, .won) (by run_race)

example :=
  others_are_answered afterRace [] 650 (says 1 640) (.judged ⟨1, .snap⟩ .late) (by decide)
    (by run_race)

example := flips_are_answered aces [] 20 0 (by decide)

example := grace_follows_race aces quickButFar (by decide) quickButFar_raced

example := grace_runs_out afterRace [] ⟨300, .flip 0⟩ (by decide) rfl (by run_race)

/-- Seat 1 calls 640 ms after the race, and seat 0 flips. -/
def second : List Arrival := [⟨650, .shout (says 1 640)⟩, ⟨700, .flip 0⟩, ⟨9000, .tick⟩]

example :=
  second_is_free (afterRace true) second _ 1 (by decide) rfl (by decide) (by decide +kernel)
    (by decide) (.flip 0) (by run_race)

/-! ## The limits -/

/-- The bound on a lie is met: the liar is 480 ms slower, and wins. -/
theorem lie_gains_that_much : (host aces (lying 780)).actions = [callOf 1] := by run_race

/-- A round trip of exactly the window loses a dead heat that seat 0 should win. It also lets a flip
cover a match that was called just within `reactMs`. -/
theorem exact_window_loses :
    (host aces [⟨300, .shout (says 1 300)⟩, ⟨800, .shout (says 0 300)⟩]).actions = [callOf 1] ∧
    (aces.state.judge [says 1 300, says 0 300]).actions = [callOf 0] ∧
    (host aces [⟨0, .flip 0⟩, ⟨1500, .shout (says 1 1000)⟩]).actions = [.flip 0] := by run_race

/-- If more than a second counts as the same time, a tie can be missed on lines with no delay. -/
theorem long_tie_is_missed :
    let state := race { tie := some 2000 }
    (host { state } [⟨0, .shout (says 1 0)⟩, ⟨1500, .shout (says 2 1500)⟩]).actions = [callOf 1] ∧
    (state.judge [says 1 0, says 2 1500]).actions = [.tie [⟨1, .snap⟩, ⟨2, .snap⟩]] := by run_race

/-- If a seat's second shout overtakes its first, the second counts. -/
theorem overtaken_shout_is_lost :
    let sent := [⟨410, .shout (says 1 400)⟩, ⟨420, .shout (says 1 300)⟩, ⟨430, .shout (says 2 350)⟩]
    (host aces (thenTick sent)).actions = [callOf 2] ∧
    (aces.state.judge [says 1 400, says 1 300, says 2 350]).actions = [callOf 1] := by run_race

/-- A shout that is sent more than `reactMs` ahead of its time can beat a quicker one. -/
theorem far_ahead_wins : (host aces (ahead 2000 1490)).actions = [callOf 1] := by run_race

/-- Once a card has been flipped, a seat's second wrong call costs its pile, grace or no grace. -/
theorem second_call_pays :
    (host (afterRace true) (thenTick [⟨10, .shout (says 1 0)⟩, ⟨20, .shout (says 1 10)⟩])).actions =
      [callOf 1] := by run_race

end Spec.Host
