import Thm.Host.Lemmas.Judging
import Thm.Host.Lemmas.Run
import Thm.Snap.Order

/-! The race is fair over a network. `Thm.Host.Words` has the terms, and `Thm.Host.Cases` the
examples, the limits and the wrong models. -/

namespace Spec.Host

open Snap List

/-- Unless a flip came first, the actions are the judge's on the true times of the shouts that came
before the window closed. -/
def JudgesThoseInTime (host : Host) : Prop :=
  ∀ timing state schedule, InOrder schedule →
    (∀ arrived ∈ shoutsIn state schedule, Honest timing arrived) →
    EachSeatInOrder (shoutsIn state schedule) → NoFlip (host timing state schedule) →
    host timing state schedule = (state.judge <| map (·.shout) <|
      inTime (timing.windowMs + min (withinMs state) 1000) (shoutsIn state schedule)).actions

/-- Unless a flip came first, the first action is the judge's on the true times of all the shouts
that were `made`, in whatever order different seats' shouts arrive.

Rule: `snap.judge` -/
def FirstActionIsFair (host : Host) : Prop :=
  ∀ timing state schedule (made : List Shout), InOrder schedule →
    (∀ seat, shoutsBy seat ((shoutsIn state schedule).map (·.shout)) = shoutsBy seat made) →
    (∀ arrived ∈ shoutsIn state schedule, Honest timing arrived) →
    EachSeatInOrder (shoutsIn state schedule) → withinMs state ≤ 1000 →
    NoFlip (host timing state schedule) →
    (host timing state schedule).head? = (state.judge made).actions.head?

/-- A flip is made only if it came first: it was allowed and asked for, or the turn ran out, and it
fell due no later than any shout arrived. -/
def FlipsOnlyIfFirst (host : Host) : Prop :=
  ∀ timing state schedule, InOrder schedule → ¬NoFlip (host timing state schedule) →
    ∃ asked, (timing.turnMs = some asked ∨
        ∃ seat, ⟨asked, .flip seat⟩ ∈ schedule ∧ state.refusal (.flip seat) = none) ∧
      ∀ arrived ∈ shoutsIn state schedule,
        (if state.matchShows then max asked timing.reactMs + timing.windowMs else asked) ≤
          arrived.age

/-- A call was made by the time that a flip counts as asked for: within `reactMs`, or else no later
than any flip arrived and than the turn ran out. -/
abbrev BeatsFlip (timing : Timing) (schedule : List Arrival) (time : Int) : Prop :=
  time ≤ timing.reactMs ∨
    (∀ arrival ∈ schedule, arrival.message matches .flip _ → time ≤ arrival.age) ∧
      ∀ allowed ∈ timing.turnMs, time ≤ (allowed : Nat)

/-- No flip covers a match that one honest seat called in time, whatever the others send. -/
def NoFlipCoversCall (host : Host) : Prop :=
  ∀ timing state schedule, InOrder schedule → state.matchShows →
    ∀ arrived ∈ shoutsIn state schedule, Honest timing arrived →
      BeatsFlip timing schedule arrived.shout.atMs → NoFlip (host timing state schedule)

/-- A lie gains at most the window, less the liar's own round trip. A seat that `reacted` later than
an honest seat's first shout by more than that, and than the closeness of a tie, has no part in the
first action, whatever it and the others claim. -/
def LieGainsLittle (host : Host) : Prop :=
  ∀ timing state schedule (honest : Arrived) (liar roundTrip : Nat) (reacted : Int),
    InOrder schedule → Honest timing honest →
    (shoutsIn state schedule).find? (·.shout.call.seat = honest.shout.call.seat) = some honest →
    (∀ arrived ∈ shoutsIn state schedule, arrived.shout.call.seat = liar →
      reacted + roundTrip ≤ arrived.age) →
    state.timeOf honest.shout + withinMs state + (timing.windowMs - roundTrip) < reacted →
    liar ∉ ((host timing state schedule).take 1).flatMap fun first => first.calls.map (·.seat)

variable {timing : Timing} {state : State} {schedule : List Arrival} {arrived : Arrived}
  {shouts : List Arrived} {length : Nat}

/-- Whoever the judge is and whatever is sent, it is given each seat's first shout of those in time,
with no time earlier than the shout's arrival less one window. -/
theorem window_gathers {table : Table} {judged : List Shout} (ordered : InOrder schedule)
    (ends : table.run .idle schedule = .judged judged) :
    judged = firstOfEachSeat ((inTime table.windowLength (shoutsIn table.state schedule)).map
      fun arrived => table.timing.believe arrived.age arrived.shout) := by
  cases ends ▸ run_ends ordered (.inl rfl)
  rfl

private theorem Honest.bounds (honest : Honest timing arrived) (state : State) :
    state.timeOf arrived.shout ≤ arrived.age ∧
      arrived.age < state.timeOf arrived.shout + timing.windowMs ∧
      arrived.age < arrived.shout.atMs + timing.windowMs := by
  obtain ⟨roundTrip, arrives, quick⟩ := honest
  unfold State.timeOf
  split <;> simp_all only [Option.getD_some] <;> omega

private theorem Honest.believed (honest : Honest timing arrived) :
    timing.believe arrived.age arrived.shout = arrived.shout := by
  obtain ⟨age, call, word, _ | touch⟩ := arrived <;>
    obtain ⟨roundTrip, arrives, quick⟩ := honest <;>
    simp [Timing.believe] at arrives quick ⊢ <;> omega

private theorem believed_time (timing : Timing) (state : State) (arrived : Arrived) :
    arrived.age - timing.windowMs ≤ state.timeOf (timing.believe arrived.age arrived.shout) := by
  simp only [State.timeOf, Timing.believe]
  split <;> grind [Option.map_eq_some_iff]

/-- The shouts in time come first, and the others arrive when the window has closed. -/
private theorem split_inTime (ordered : shouts.Pairwise (·.age ≤ ·.age)) (length : Nat) :
    ∃ late, shouts = inTime length shouts ++ late ∧
      ∀ first ∈ shouts.head?, ∀ arrived ∈ late, first.age + length ≤ arrived.age := by
  cases shouts with
  | nil => exact ⟨[], rfl, nofun⟩
  | cons first later =>
    refine ⟨later.filter (first.age + length ≤ ·.age), congrArg (first :: ·) ?_, by simp⟩
    have ordered := ordered.of_cons
    clear ‹(first :: later).Pairwise _›
    induction ordered with
    | nil => rfl
    | @cons next rest after _ ih =>
      by_cases early : next.age < first.age + length
      · simpa [early, filter_cons, Nat.not_le.2 early] using ih
      · rw [filter_eq_nil_iff.2 (by grind), filter_eq_self.2 (by grind)]; rfl

private theorem inTime_sublist : inTime length shouts <+ shouts := by
  cases shouts <;> simp [inTime]

private theorem tidy_shoutsIn (ordered : EachSeatInOrder (shoutsIn state schedule)) :
    Tidy state ((shoutsIn state schedule).map (·.shout)) :=
  ⟨forall_mem_map.2 fun _ mem => (mem_shoutsIn.1 mem).2.heard, pairwise_map.2 ordered⟩

private theorem actions_cases (ordered : InOrder schedule) :
    (∃ seat, actions timing state schedule = [.flip seat]) ∨
    actions timing state schedule = (state.judge <| firstOfEachSeat <| believed timing <|
      inTime (timing.windowMs + min (withinMs state) 1000) (shoutsIn state schedule)).actions := by
  have ends := run_ends (table := snapTable timing state) ordered (.inl rfl)
  simp only [actions]
  generalize (snapTable timing state).run .idle schedule = ended at ends
  cases ends with
  | flipped => exact .inl ⟨_, rfl⟩
  | judged => exact .inr rfl
  | idle none =>
    rw [show shoutsIn state schedule = [] from none]
    refine .inr (Eq.symm ?_)
    simp [Table.actionsAfter, inTime, believed, firstOfEachSeat, State.judge, State.queue,
      filterMap_eq_nil_iff.2 fun _ _ => rfl, State.settle]

/-- With honest shouts, the host's actions are the judge's on those that came in time. -/
theorem judges_those_in_time : JudgesThoseInTime actions := by
  intro timing state schedule ordered honest seats noFlip
  obtain ⟨_, flipped⟩ | judged := actions_cases (timing := timing) (state := state) ordered
  · simp [NoFlip, flipped] at noFlip
  rw [judged, believed, map_congr_left fun _ mem => (honest _ (inTime_sublist.subset mem)).believed]
  exact ((tidy_shoutsIn seats).sublist (inTime_sublist.map _)).without_repeats

/-- Over a network, the first action is the same as if every shout had arrived at once.

Rule: `snap.judge` -/
theorem first_action_is_fair : FirstActionIsFair actions := by
  intro timing state schedule made ordered same honest seats close noFlip
  rw [judges_those_in_time timing state schedule ordered honest seats noFlip,
    ← (listing_is_ignored state _ _ same).1, Nat.min_eq_left close]
  have tidy := tidy_shoutsIn seats
  obtain ⟨late, split, closed⟩ :=
    split_inTime (ordered.of_shouts (state := state)) (timing.windowMs + withinMs state)
  generalize shoutsIn state schedule = shouts at *
  cases shouts with
  | nil => rfl
  | cons first later =>
    conv => rhs; rw [split, map_append]
    rw [split, map_append] at tidy
    refine tidy.first_without_slow (lead := first.shout) (by simp [Leads, inTime])
      ((honest _ mem_cons_self).bounds state).1 (forall_mem_map.2 fun arrived mem => ?_)
    have := closed first rfl _ mem
    have := (honest arrived (split ▸ mem_append_right _ mem)).bounds state
    omega

/-- The host flips only when a flip came first. -/
theorem flips_only_if_first : FlipsOnlyIfFirst actions := by
  intro timing state schedule ordered
  have ends := run_ends (table := snapTable timing state) ordered (.inl rfl)
  simp only [actions]
  generalize (snapTable timing state).run .idle schedule = ended at ends
  intro flips
  cases ends with
  | idle => exact (flips nofun).elim
  | judged => exact (flips (judge_noFlip _ _)).elim
  | flipped due asked first =>
    obtain deadline | ⟨age, seat, sent, accepted, rfl⟩ := asked
    · obtain ⟨allowed, turn, rfl⟩ :=
        Option.map_eq_some_iff.1 (Option.ite_none_right_eq_some.1 deadline).2
      exact ⟨allowed, .inl turn, first⟩
    · exact ⟨age, .inr ⟨seat, sent, accepted⟩, first⟩

/-- No flip covers a match that was called within `reactMs`, or before the flip was asked for. -/
theorem no_flip_covers_call : NoFlipCoversCall actions := by
  intro timing state schedule ordered shows arrived mem honest beats
  refine Classical.byContradiction fun flips => ?_
  obtain ⟨asked, cause, first⟩ := flips_only_if_first timing state schedule ordered flips
  have waited := first _ mem
  rw [if_pos shows] at waited
  have := (honest.bounds state).2.2
  have : arrived.shout.atMs ≤ timing.reactMs ∨ arrived.shout.atMs ≤ asked :=
    beats.imp_right fun before => cause.elim (before.2 _) fun ⟨_, sent, _⟩ => before.1 _ sent rfl
  omega

/-- A liar gains no more than the window, less its own round trip. -/
theorem lie_gains_little : LieGainsLittle actions := by
  intro timing state schedule honest liar roundTrip reacted ordered truthful leads slow behind wins
  obtain ⟨_, flipped⟩ | judged := actions_cases (timing := timing) (state := state) ordered
  · simp [flipped, Action.calls] at wins
  simp only [judged, take_one, mem_flatMap, Option.mem_toList, mem_map] at wins
  obtain ⟨action, first, call, calls, rfl⟩ := wins
  have sorted := ordered.of_shouts (state := state)
  obtain ⟨late, split, -⟩ := split_inTime sorted (timing.windowMs + min (withinMs state) 1000)
  generalize inTime _ _ = early at first split
  have sent {arrived} (mem : arrived ∈ early) : arrived ∈ shoutsIn state schedule :=
    split ▸ mem_append_left _ mem
  have tidy : Tidy state (firstOfEachSeat (believed timing early)) :=
    tidy_firstOfEachSeat <| forall_mem_map.2 fun _ mem =>
      Matters.heard (by simpa [Matters, Timing.believe] using (mem_shoutsIn.1 (sent mem)).2)
  have lie {shout} (mem : shout ∈ firstOfEachSeat (believed timing early))
      (same : shout.call = call) : ∃ arrived ∈ early, reacted + roundTrip ≤ arrived.age ∧
        arrived.age - timing.windowMs ≤ state.timeOf shout := by
    obtain ⟨arrived, among, rfl⟩ := mem_map.1 (mem_of_firstOfEachSeat mem)
    exact ⟨arrived, among, slow _ (sent among) (congrArg _ same), believed_time ..⟩
  -- The liar's shout was in time, and the honest one arrived before it.
  rw [split, find?_append, Option.or_eq_some_iff] at leads
  obtain leads | ⟨-, missed⟩ := leads
  · have leads : Leads (firstOfEachSeat (believed timing early)) honest.shout := by
      rw [Leads, find?_firstOfEachSeat, believed, find?_map]
      exact (congrArg _ leads).trans (congrArg some truthful.believed)
    obtain ⟨shout, mem, same, quick⟩ := tidy.first_is_quick leads first calls
    obtain ⟨arrived, -, _, _⟩ := lie mem same
    omega
  · obtain ⟨shout, mem, same⟩ := tidy.shout_of_call (mem_of_head? first) calls
    obtain ⟨arrived, among, _, -⟩ := lie mem same
    have := (pairwise_append.1 (split ▸ sorted)).2.2 _ among _ (mem_of_find?_eq_some missed)
    have := truthful.bounds state
    omega

end Spec.Host
