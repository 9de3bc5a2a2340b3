import Thm.Host.Lemmas.Run
import Thm.Snap.Order

/-! The race is fair over a network. `Thm.Host.Words` has the terms, and `Thm.Host.Cases` the
examples and the limits. That the host acts at all is in `Thm.Host.Due`. -/

namespace Spec.Host

open Snap List

/-- Whatever is sent, the host's calls are the judge's on each seat's first shout of those in time,
with no time earlier than the shout's arrival less one window. -/
def JudgesThoseInTime (host : Host) : Prop :=
  ∀ pos schedule, InOrder schedule → Raced (host pos schedule).actions →
    (host pos schedule).actions = (pos.state.judge (toJudge pos schedule)).actions

/-- If all are honest, the first action of a race is the judge's on the true times of all the shouts
that were `made`, in whatever order different seats' shouts arrive.

Rule: `snap.judge` -/
def FirstActionIsFair (host : Host) : Prop :=
  ∀ pos schedule (made : List Shout), InOrder schedule →
    (∀ seat, shoutsBy seat ((racing pos schedule).map (·.shout)) = shoutsBy seat made) →
    (∀ arrived ∈ racing pos schedule, Honest pos.timing arrived) →
    EachSeatInOrder (racing pos schedule) → withinMs pos.state ≤ 1000 →
    Raced (host pos schedule).actions →
    (host pos schedule).actions.head? = (pos.state.judge made).actions.head?

/-- A flip is made alone, for the seat in turn, and only if it came first: it was asked for or the
turn ran out, and it has fallen due, no later than any shout arrived. -/
def FlipsOnlyIfFirst (host : Host) : Prop :=
  ∀ pos schedule, InOrder schedule → ¬NoFlip (host pos schedule).actions →
    ∃ seat asked, pos.state.turn = some seat ∧ (host pos schedule).actions = [.flip seat] ∧
      (asked ∈ flipsAsked pos schedule ∨ pos.timing.turnMs = some asked) ∧
      (∃ arrival ∈ schedule, dueAt pos asked ≤ arrival.age) ∧
      ∀ arrived ∈ racing pos schedule, dueAt pos asked ≤ arrived.age

/-- A call was made by the time that a flip counts as asked for: within `reactMs`, or else no later
than any flip arrived and than the turn ran out. -/
abbrev BeatsFlip (pos : Position) (schedule : List Arrival) (time : Int) : Prop :=
  time ≤ pos.timing.reactMs ∨
    ∀ asked ∈ flipsAsked pos schedule ++ pos.timing.turnMs.toList, time ≤ (asked : Nat)

/-- No flip covers a match that one honest seat called in time, whatever the others send. -/
def NoFlipCoversCall (host : Host) : Prop :=
  ∀ pos schedule, InOrder schedule → pos.state.matchShows →
    ∀ arrived ∈ racing pos schedule, Honest pos.timing arrived →
      BeatsFlip pos schedule arrived.shout.atMs → NoFlip (host pos schedule).actions

/-- The shout is its seat's first to race. -/
abbrev RacesFirst (pos : Position) (schedule : List Arrival) (arrived : Arrived) : Prop :=
  (racing pos schedule).find? (·.seat = arrived.seat) = some arrived

/-- The seats whose calls make the first action. -/
def firstCallers (actions : List Action) : List Nat :=
  (actions.take 1).flatMap fun first => first.calls.map (·.seat)

/-- A lie gains at most the window, less the liar's own round trip. A seat that `reacted` later than
an honest seat's first shout by more than that, and than the closeness of a tie, has no part in the
first action, whatever it and the others claim. -/
def LieGainsLittle (host : Host) : Prop :=
  ∀ pos schedule (honest : Arrived) (liar roundTrip : Nat) (reacted : Int),
    InOrder schedule → Honest pos.timing honest → RacesFirst pos schedule honest →
    (∀ arrived ∈ racing pos schedule, arrived.seat = liar → reacted + roundTrip ≤ arrived.age) →
    pos.state.timeOf honest.shout + withinMs pos.state + (pos.timing.windowMs - roundTrip)
      < reacted →
    liar ∉ firstCallers (host pos schedule).actions

/-- Sending a shout ahead of the time that it claims gains nothing. A seat that claims a later time
than an honest seat's, by more than the closeness of a tie, has no part in the first action, if the
honest time is no more than `reactMs` after the window opened. -/
def EarlierReactionWins (host : Host) : Prop :=
  ∀ pos schedule (honest : Arrived) (slower : Nat),
    InOrder schedule → Honest pos.timing honest → RacesFirst pos schedule honest →
    (∀ arrived ∈ racing pos schedule,
      pos.state.timeOf honest.shout ≤ arrived.age + pos.timing.reactMs ∧ (arrived.seat = slower →
        pos.state.timeOf honest.shout + withinMs pos.state < pos.state.timeOf arrived.shout)) →
    slower ∉ firstCallers (host pos schedule).actions

variable {pos : Position} {schedule : List Arrival} {arrived : Arrived}

private theorem time_cases (state : State) (arrived : Arrived) :
    state.timeOf arrived.shout = arrived.shout.atMs ∨
      state.timeOf arrived.shout = arrived.touch := by
  unfold State.timeOf
  split <;> simp_all [Arrived.touch]

private theorem Honest.prompt (honest : Honest pos.timing arrived) :
    arrived.age < pos.state.timeOf arrived.shout + pos.timing.windowMs := by
  have := time_cases pos.state arrived
  have := honest.1
  omega

private theorem Honest.counted (honest : Honest pos.timing arrived) :
    counted pos arrived = arrived.shout := by
  obtain ⟨age, call, word, _ | touch⟩ := arrived <;> have prompt := honest.1 <;>
    simp [Host.counted, Arrived.touch] at prompt ⊢ <;> omega

private theorem counted_time (pos : Position) (arrived : Arrived) :
    pos.state.timeOf (counted pos arrived) =
      max (pos.state.timeOf arrived.shout) (arrived.age - pos.timing.windowMs) := by
  obtain ⟨age, call, word, _ | touch⟩ := arrived <;> simp only [State.timeOf, counted] <;>
    cases pos.state.verdict call <;> cases pos.state.rules.needTouch <;> rfl

/-- The first shout keeps the window open for its full length from the time that it claims, or else
from `reactMs` after it arrived. -/
private theorem keepsOpen_first (pos : Position) (first : Arrived) :
    max (min (pos.state.timeOf first.shout) (first.age + pos.timing.reactMs)) first.age
      + pos.timing.windowMs + min (withinMs pos.state) 1000 ≤ keepsOpen pos first.age first := by
  have := time_cases pos.state first
  unfold keepsOpen Arrived.claim
  split <;> omega

theorem judges_those_in_time : JudgesThoseInTime host :=
  fun _ _ ordered raced => (of_raced ordered raced).1

/-- Over a network, the first action is the same as if every shout had arrived at once.

Rule: `snap.judge` -/
theorem first_action_is_fair : FirstActionIsFair host := by
  intro pos schedule made ordered same honest seats close raced
  have tidy : Tidy pos.state ((racing pos schedule).map (·.shout)) :=
    ⟨forall_mem_map.2 fun _ mem => (matters_of_racing mem).heard, pairwise_map.2 seats⟩
  obtain ⟨early, late, split, head, firsts, closed⟩ :=
    split_inTime pos (ordered.racing (pos := pos)) (·.shout) fun _ => rfl
  rw [(of_raced ordered raced).1, ← (listing_is_ignored pos.state _ _ same).1, toJudge,
    map_congr_left fun _ mem => (honest _ (inTime_subset mem)).counted, firsts]
  rw [split] at tidy honest head closed ⊢
  rw [map_append] at tidy ⊢
  rw [(tidy.sublist (sublist_append_left ..)).without_repeats]
  cases early with
  | nil => cases late <;> simp_all
  | cons first later =>
    refine tidy.first_without_slow (lead := first.shout) (by simp [Leads]) (Int.le_refl _)
      (forall_mem_map.2 fun arrived mem => ?_)
    have := closed first rfl _ mem
    have := (honest arrived (mem_append_right _ mem)).prompt
    have ahead := (honest first mem_cons_self).2
    have := keepsOpen_first pos first
    have := time_cases pos.state first
    unfold Arrived.claim at ahead
    omega

theorem flips_only_if_first : FlipsOnlyIfFirst host := by
  intro pos schedule ordered flips
  obtain ⟨stands, -⟩ | ⟨arrival, mem, ⟨asked, passed, none, turn, cause, due, first⟩ |
      ⟨passed, shouts, some⟩⟩ := run_stage pos ordered
  · simp [host, stands.actions, NoFlip] at flips
  · obtain ⟨seat, turn⟩ := Option.isSome_iff_exists.1 turn
    exact ⟨seat, asked, turn, by simp [host, actions_flipped passed none, Position.flipper, turn],
      cause, ⟨arrival, mem, due⟩, first⟩
  · rw [host, actions_judged passed shouts some] at flips
    exact (flips (judge_noFlip _ _)).elim

theorem no_flip_covers_call : NoFlipCoversCall host := by
  intro pos schedule ordered shows arrived mem honest beats
  refine Classical.byContradiction fun flips => ?_
  obtain ⟨-, asked, -, -, cause, -, first⟩ := flips_only_if_first pos schedule ordered flips
  have waited := first _ mem
  rw [dueAt, if_pos shows] at waited
  have := honest.1
  have : arrived.shout.atMs ≤ pos.timing.reactMs ∨ arrived.shout.atMs ≤ asked :=
    beats.imp_right (· asked (by simpa using cause))
  omega

/-- A call of the first action counts as no slower than an honest seat's, but for the closeness of a
tie. Or else the honest shout missed the window, and the same holds of the shout that opened it. -/
private theorem first_caller {honest : Arrived} {seat : Nat} (ordered : InOrder schedule)
    (truthful : Honest pos.timing honest) (leads : RacesFirst pos schedule honest)
    (wins : seat ∈ firstCallers (host pos schedule).actions) :
    ∃ arrived ∈ racing pos schedule, arrived.seat = seat ∧
      let time := pos.state.timeOf (counted pos arrived)
      time ≤ pos.state.timeOf honest.shout + withinMs pos.state ∨
        arrived.age ≤ honest.age ∧ ∃ first ∈ racing pos schedule,
          keepsOpen pos first.age first ≤ honest.age ∧
            time ≤ pos.state.timeOf (counted pos first) + withinMs pos.state := by
  have raced : Raced (host pos schedule).actions := by
    refine ⟨fun none => by simp [none, firstCallers] at wins,
      Classical.byContradiction fun flips => ?_⟩
    obtain ⟨_, _, -, flipped, -⟩ := flips_only_if_first pos schedule ordered flips
    simp [flipped, firstCallers, Action.calls] at wins
  have sorted := ordered.racing (pos := pos)
  obtain ⟨early, late, split, head, firsts, closed⟩ :=
    split_inTime pos sorted (counted pos) fun _ => rfl
  simp only [firstCallers, (of_raced ordered raced).1, toJudge, firsts, take_one, mem_flatMap,
    Option.mem_toList, mem_map] at wins
  obtain ⟨action, acts, call, calls, rfl⟩ := wins
  have sent {arrived} (mem : arrived ∈ early) : arrived ∈ racing pos schedule :=
    split ▸ mem_append_left _ mem
  have tidy : Tidy pos.state (firstOfEachSeat (early.map (counted pos))) :=
    tidy_firstOfEachSeat <| forall_mem_map.2 fun _ mem =>
      (matters_counted.2 (matters_of_racing (sent mem))).heard
  have quick {lead : Arrived} (leads : early.find? (·.seat = lead.seat) = some lead) :
      ∃ arrived ∈ early, arrived.seat = call.seat ∧ pos.state.timeOf (counted pos arrived) ≤
        pos.state.timeOf (counted pos lead) + withinMs pos.state := by
    obtain ⟨_, mem, rfl, quick⟩ := tidy.first_is_quick (lead := counted pos lead)
      (by rw [Leads, find?_firstOfEachSeat, find?_map]; exact congrArg _ leads) acts calls
    obtain ⟨arrived, among, rfl⟩ := mem_map.1 ((firstOfEachSeat_sublist _).subset mem)
    exact ⟨arrived, among, rfl, quick⟩
  rw [RacesFirst, split, find?_append, Option.or_eq_some_iff] at leads
  obtain leads | ⟨-, missed⟩ := leads
  · obtain ⟨arrived, mem, same, quick⟩ := quick leads
    exact ⟨arrived, sent mem, same, .inl (truthful.counted ▸ quick)⟩
  have missed := mem_of_find?_eq_some missed
  cases early with
  | nil => cases late <;> simp_all
  | cons first later =>
    obtain ⟨arrived, mem, same, quick⟩ := @quick first (by simp)
    exact ⟨arrived, sent mem, same, .inr ⟨(pairwise_append.1 (split ▸ sorted)).2.2 _ mem _ missed,
      first, sent mem_cons_self, closed first head.symm _ missed, quick⟩⟩

theorem lie_gains_little : LieGainsLittle host := by
  intro pos schedule honest liar roundTrip reacted ordered truthful leads slow behind wins
  obtain ⟨arrived, mem, same, quick⟩ := first_caller ordered truthful leads wins
  have := slow _ mem same
  have := truthful.prompt
  have := counted_time pos arrived
  obtain quick | ⟨sooner, -⟩ := quick <;> omega

theorem earlier_reaction_wins : EarlierReactionWins host := by
  intro pos schedule honest slower ordered truthful leads slow wins
  obtain ⟨arrived, mem, same, quick⟩ := first_caller ordered truthful leads wins
  have := (slow _ mem).2 same
  have := truthful.prompt
  have := counted_time pos arrived
  obtain quick | ⟨-, first, mem, closed, quick⟩ := quick
  · omega
  · have := (slow _ mem).1
    have := keepsOpen_first pos first
    have := counted_time pos first
    omega

end Spec.Host
