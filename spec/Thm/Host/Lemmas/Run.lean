import Thm.Host.Lemmas.Schedules

/-! What the model keeps, in the words of `Thm.Host.Words`, after any schedule. -/

namespace Spec.Host

open Snap List

variable {pos : Position} {race : Race} {schedule later : List Arrival} {arrival : Arrival}
  {shout : Shout} {age now : Nat} {judge : List Shout → Judgement}

theorem run_snoc :
    run pos judge (schedule ++ [arrival]) = (run pos judge schedule).step pos judge arrival := by
  simp [run]

theorem believe_eq : pos.timing.believe age shout = counted pos ⟨age, shout⟩ := rfl

@[simp] theorem call_counted {arrived : Arrived} :
    (counted pos arrived).call = arrived.shout.call := rfl

theorem matters_counted {arrived : Arrived} :
    Matters pos.state (counted pos arrived) ↔ Matters pos.state arrived.shout := by
  simp [Matters, counted]

theorem matters_iff {state : State} : Matters state shout ↔
    state.refusal (.call shout.call) = none ∧ freeResult state shout = none := by
  simp only [Matters, freeResult]
  cases state.verdict shout.call <;> simp [Option.isSome_iff_ne_none]

/-! ## A position that has passed -/

theorem expire_passed (passed : race.passed) : race.expire pos judge age = race := by
  simp [Race.expire, Race.isDue, Race.deadline, passed]

theorem passed_close : (race.close pos judge age).passed := by unfold Race.close; split <;> rfl

theorem expire_expire :
    (race.expire pos judge age).expire pos judge age = race.expire pos judge age := by
  by_cases due : race.isDue pos age
  · exact expire_passed (by simp [Race.expire, due, passed_close])
  · simp [Race.expire, due]

theorem take_passed (passed : race.passed) (arrival : Arrival) :
    ∃ more, race.take pos judge arrival = { race with answers := race.answers ++ more } := by
  obtain ⟨_, _ | _ | _⟩ := arrival
  · exact ⟨_, if_pos passed⟩
  · exact ⟨_, if_pos passed⟩
  · exact ⟨[], by simp [Race.take]⟩

/-- Once what is due has ended the position, any message only adds answers. -/
theorem step_passed (passed : (race.expire pos judge arrival.age).passed) :
    ∃ more, race.step pos judge arrival =
      { race.expire pos judge arrival.age with
        answers := (race.expire pos judge arrival.age).answers ++ more } := by
  obtain ⟨more, taken⟩ := take_passed (pos := pos) (judge := judge) passed arrival
  exact ⟨more, by rw [Race.step, taken]; exact expire_passed passed⟩

theorem run_passed (passed : (run pos judge schedule).passed) (later : List Arrival) :
    ∃ more, run pos judge (schedule ++ later) =
      { run pos judge schedule with answers := (run pos judge schedule).answers ++ more } := by
  induction later using snoc_induction with
  | nil => exact ⟨[], by simp⟩
  | snoc before last ih =>
    obtain ⟨some, ran⟩ := ih
    have passed : (run pos judge (schedule ++ before)).passed := ran ▸ passed
    obtain ⟨more, stepped⟩ := step_passed (pos := pos) (judge := judge) (arrival := last)
      ((expire_passed passed).symm ▸ passed)
    exact ⟨some ++ more, by rw [← append_assoc, run_snoc, stepped, expire_passed passed, ran]; simp⟩

/-! ## A position that stands -/

/-- The model's state while the position stands. -/
structure Stands (pos : Position) (schedule : List Arrival) (race : Race) : Prop where
  passed : race.passed = false
  shouts : race.shouts = toJudge pos schedule
  window : ∀ first ∈ (inTime pos (racing pos schedule)).head?,
    race.opened = first.age ∧ race.closes = closesAt pos (inTime pos (racing pos schedule))
  flipDue : race.flipDue = (flipsAsked pos schedule).head?.map (dueAt pos)
  grace : ∃ used, race.grace = pos.grace.map ({ · with used }) ∧ ∀ seat, pos.grace.isSome →
    ¬hasShouted race.shouts seat → (seat ∈ used ↔ Spent pos (sent schedule) seat)

theorem toJudge_eq_nil : toJudge pos schedule = [] ↔ racing pos schedule = [] := by
  simp [toJudge, inTime_eq_nil]

theorem Stands.deadline (stands : Stands pos schedule race) : race.deadline pos =
    if racing pos schedule ≠ [] then some (closesAt pos (inTime pos (racing pos schedule)))
    else ((flipsAsked pos schedule).head?.or
      (if pos.state.turn.isSome then pos.timing.turnMs else none)).map (dueAt pos) := by
  simp only [Race.deadline, stands.passed, stands.shouts, ne_eq, toJudge_eq_nil, stands.flipDue]
  have window := stands.window
  rw [head?_inTime] at window
  cases shouts : racing pos schedule with
  | nil => cases (flipsAsked pos schedule).head? <;> cases pos.state.turn <;> rfl
  | cons first later => simp_all

theorem Stands.excuses (stands : Stands pos schedule race)
    (accepted : pos.state.refusal (.call shout.call) = none)
    (first : ¬hasShouted race.shouts shout.call.seat) :
    pos.state.verdict shout.call = .wrong ∧
        race.grace.any (·.covers age (counted pos ⟨age, shout⟩)) ↔
      Excused pos (sent schedule) ⟨age, shout⟩ := by
  obtain ⟨used, grace, spent⟩ := stands.grace
  have spent := (spent _ · first)
  revert spent
  cases given : pos.grace <;>
    simp +contextual [grace, given, Excused, InGrace, accepted, Grace.covers, Arrived.seat,
      and_assoc]

/-- What a shout does to a position that stands. -/
theorem Stands.hear_eq (stands : Stands pos schedule race) :
    race.hear pos judge age (counted pos ⟨age, shout⟩) =
      match pos.state.refusal (.call shout.call) with
      | some rule => race.tell (.refused (.call shout.call) rule)
      | none =>
        if hasShouted race.shouts shout.call.seat then race.tell (.judged shout.call .repeated)
        else if Excused pos (sent schedule) ⟨age, shout⟩ then
          { race.tell (.judged shout.call .late) with
            grace := race.grace.map (·.spend shout.call.seat) }
        else match freeResult pos.state shout with
          | some result => race.tell (.judged shout.call result)
          | none => race.gather pos age (counted pos ⟨age, shout⟩) := by
  have free : freeResult pos.state (counted pos ⟨age, shout⟩) = freeResult pos.state shout := by
    have same (touch : Option Int) (time) : freeResult pos.state ⟨shout.call, time, touch⟩ =
        freeResult pos.state ⟨shout.call, 0, touch.map fun _ => 0⟩ := by
      unfold freeResult; cases pos.state.verdict shout.call <;> simp
    exact (same ..).trans
      (.trans (by rw [Option.map_map]; rfl) (same shout.touchMs shout.atMs).symm)
  rw [Race.hear, if_neg (by simp [stands.passed]), free]
  dsimp only [call_counted]
  cases accepted : pos.state.refusal (.call shout.call) with
  | some => rfl
  | none => exact ite_congr rfl (fun _ => rfl) fun first =>
      ite_congr (propext (stands.excuses accepted first)) (fun _ => rfl) fun _ => rfl

private theorem Stands.gather (stands : Stands pos schedule race) {next : Arrived} :
    ∀ first ∈ (inTime pos (racing pos schedule) ++ [next]).head?,
      (race.gather pos next.age (counted pos next)).opened = first.age ∧
      (race.gather pos next.age (counted pos next)).closes =
        closesAt pos (inTime pos (racing pos schedule) ++ [next]) := by
  have window := stands.window
  simp only [Race.gather, stands.shouts, toJudge]
  generalize inTime pos (racing pos schedule) = shouts at window
  obtain ⟨age, call, word, touch⟩ := next
  cases shouts with
  | nil =>
    cases touch <;>
      simp [closesAt, keepsOpen, Position.windowLength, withinMs, counted, Arrived.claim,
        Arrived.touch] <;> grind
  | cons first later =>
    obtain ⟨opened, closes⟩ := window first rfl
    have least := @keepsOpen_le_closesAt pos first later
    rw [closesAt_snoc, opened, closes]
    generalize closesAt pos (first :: later) = closes at least
    have : first.age + pos.windowLength ≤ closes := by
      simp only [keepsOpen, Position.windowLength, withinMs] at least ⊢; split at least <;> omega
    clear least
    cases touch <;>
      simp [keepsOpen, Position.windowLength, withinMs, counted, Arrived.claim, Arrived.touch]
        at this ⊢ <;> grind

private theorem Stands.hear (stands : Stands pos schedule race) (early : ¬race.isDue pos age) :
    Stands pos (schedule ++ [⟨age, .shout shout⟩])
      (race.hear pos judge age (counted pos ⟨age, shout⟩)) := by
  have isOpen : inTime pos (racing pos schedule) = [] ∨
      age < closesAt pos (inTime pos (racing pos schedule)) := by
    simp only [Race.isDue, stands.deadline] at early
    grind [inTime_eq_nil]
  have window : inTime pos (racing pos (schedule ++ [⟨age, .shout shout⟩])) =
      if Matters pos.state shout ∧ ¬Excused pos (sent schedule) ⟨age, shout⟩ ∧
        ¬hasShouted race.shouts shout.call.seat
      then inTime pos (racing pos schedule) ++ [⟨age, shout⟩]
      else inTime pos (racing pos schedule) := by
    rw [racing_shout, apply_ite (inTime pos), inTime_snoc]
    simp only [isOpen, stands.shouts, toJudge, hasShouted_counted]
    grind
  have flipDue := stands.flipDue
  rw [← flipsAsked_shout (age := age) (shout := shout)] at flipDue
  obtain ⟨used, grace, spent⟩ := stands.grace
  have told {answer grace'} (same : ¬(Matters pos.state shout ∧
      ¬Excused pos (sent schedule) ⟨age, shout⟩ ∧ ¬hasShouted race.shouts shout.call.seat)) (used')
      (grace : grace' = pos.grace.map ({ · with used := used' }))
      (spent : ∀ seat, pos.grace.isSome → ¬hasShouted race.shouts seat →
        (seat ∈ used' ↔ Spent pos (sent schedule ++ [⟨age, shout⟩]) seat)) :
      Stands pos (schedule ++ [⟨age, .shout shout⟩]) { race.tell answer with grace := grace' } := by
    rw [if_neg same] at window
    exact ⟨stands.passed, by rw [toJudge, window]; exact stands.shouts, window ▸ stands.window,
      flipDue, used', grace, sent_shout ▸ spent⟩
  simp only [spent_snoc, Arrived.seat] at told
  rw [stands.hear_eq]
  split
  · have : ¬InGrace pos ⟨age, shout⟩ := by simp [InGrace, *]
    exact told (by simp [*]) used grace (by grind)
  split
  · exact told (by simp [*]) used grace (by grind)
  split
  · have ⟨inGrace, unspent⟩ := ‹Excused pos (sent schedule) ⟨age, shout⟩›
    obtain ⟨given, mem, -⟩ := inGrace.2.2
    have mem : pos.grace = some given := mem
    exact told (·.2.1 ‹_›) (if given.flipped then shout.call.seat :: used else used)
      (by simp [grace, mem, Grace.spend]; split <;> rfl) (by grind)
  have unexcused : InGrace pos ⟨age, shout⟩ → Spent pos (sent schedule) shout.call.seat := by
    simpa [Excused] using ‹¬Excused ..›
  split
  · exact told (by simp [matters_iff, *]) used grace (by grind)
  rw [if_pos ⟨matters_iff.2 ⟨‹_›, ‹_›⟩, ‹_›, ‹_›⟩] at window
  refine ⟨stands.passed, by simp [toJudge, window, Race.gather, stands.shouts],
    window ▸ stands.gather (next := ⟨age, shout⟩), flipDue, used, grace, ?_⟩
  simp only [sent_shout, spent_snoc, Race.gather, hasShouted, any_append, Arrived.seat] at spent ⊢
  grind

theorem Stands.take (stands : Stands pos schedule race) (early : ¬race.isDue pos arrival.age) :
    Stands pos (schedule ++ [arrival]) (race.take pos judge arrival) := by
  have ⟨passed, shouts, window, flipDue, grace⟩ := stands
  obtain ⟨age, shout | seat | _⟩ := arrival
  · exact stands.hear early
  · have turn := @flip_accepted_iff seat pos.state
    have due : pos.flipDue = dueAt pos := rfl
    simp only [Race.take, Race.ask, passed, Bool.false_eq_true, if_false]
    repeat' split
    all_goals
      refine ⟨by simp [Race.tell, passed], by simpa [toJudge, Race.tell] using shouts,
        by rwa [racing_flip], ?_, by rwa [sent_flip]⟩
      simp only [flipsAsked_flip, Race.tell]
      cases asked : flipsAsked pos schedule <;> simp_all
  · exact ⟨passed, by simpa [toJudge, Race.take] using shouts, by rwa [racing_tick],
      by rwa [flipsAsked_tick], by rwa [sent_tick]⟩

/-! ## How a position passes -/

/-- Every seat still in has a shout among these. -/
def AllShouted (state : State) (shouts : List Arrived) : Prop :=
  ∀ seat < state.players, IsIn state seat → seat ∈ shouts.map (·.seat)

theorem allShouted_iff : pos.state.seatsIn.all (hasShouted (toJudge pos schedule)) ↔
    AllShouted pos.state (inTime pos (racing pos schedule)) := by
  simp only [all_eq_true, toJudge, hasShouted_counted, AllShouted, State.seatsIn, State.seats,
    mem_filter, mem_range, isIn_iff, and_imp]

/-- The model's state once the position has passed, at the age `now`. -/
inductive Passed (pos : Position) (schedule : List Arrival) (now : Nat) (race : Race) : Prop
  | flipped (asked : Nat) : race.passed → race.shouts = [] → pos.state.turn.isSome →
    asked ∈ flipsAsked pos schedule ∨ pos.timing.turnMs = some asked → dueAt pos asked ≤ now →
    (∀ arrived ∈ racing pos schedule, dueAt pos asked ≤ arrived.age) → Passed pos schedule now race
  | judged : race.passed → race.shouts = toJudge pos schedule → racing pos schedule ≠ [] →
    closesAt pos (inTime pos (racing pos schedule)) ≤ now ∨
      AllShouted pos.state (inTime pos (racing pos schedule)) →
    race.grace = some { untilMs := pos.timing.reactMs } →
    (ruling pos schedule).map (fun (call, result) => .judged call result) <:+: race.answers →
    Passed pos schedule now race

theorem Passed.passed (passed : Passed pos schedule now race) : race.passed := by
  cases passed <;> assumption

private theorem Stands.close (stands : Stands pos schedule race) (due : race.isDue pos age) :
    Passed pos schedule age (race.close pos pos.state.judge age) := by
  simp only [Race.isDue, stands.deadline, stands.shouts, Bool.or_eq_true, Bool.and_eq_true,
    allShouted_iff, ne_eq, toJudge_eq_nil] at due
  by_cases none : racing pos schedule = []
  · have empty := stands.shouts.trans (toJudge_eq_nil.2 none)
    rw [Race.close, if_pos empty]
    cases flips : flipsAsked pos schedule with
    | nil =>
      obtain ⟨asked, ⟨turn, allowed⟩, due⟩ : ∃ asked, (pos.state.turn.isSome ∧
        pos.timing.turnMs = some asked) ∧ dueAt pos asked ≤ age := by
        simp [none, flips, Option.any_eq_true] at due; grind
      exact .flipped asked rfl empty turn (.inr allowed) due (by simp [none])
    | cons asked _ =>
      have mem : asked ∈ flipsAsked pos schedule := by simp [flips]
      obtain ⟨_, turn, -⟩ := mem_flipsAsked mem
      exact .flipped asked rfl empty (by simp [turn]) (.inl mem) (by simpa [none, flips] using due)
        (by simp [none])
  · rw [Race.close, if_neg (by rwa [stands.shouts, toJudge_eq_nil])]
    exact .judged rfl stands.shouts none (by simpa [none, stands.passed] using due) rfl
      (by simp only [Race.results, stands.shouts]; exact infix_append ..)

private theorem Passed.take (passed : Passed pos schedule now race) (after : now ≤ arrival.age) :
    Passed pos (schedule ++ [arrival]) now (race.take pos judge arrival) := by
  obtain ⟨more, taken⟩ := take_passed (pos := pos) (judge := judge) passed.passed arrival
  rw [taken]
  cases passed with
  | flipped asked passed shouts turn cause due first =>
    refine .flipped asked passed shouts turn (cause.imp_left ?_) due ?_
    · simp +contextual only [flipsAsked, filterMap_append, mem_append, true_or, implies_true]
    · have := racing_snoc pos schedule arrival
      grind
  | judged passed shouts some closed grace told =>
    have same : inTime pos (racing pos (schedule ++ [arrival])) =
        inTime pos (racing pos schedule) := by
      obtain same | ⟨shout, matters, added⟩ := racing_snoc pos schedule arrival
      · rw [same]
      · have ⟨_, seated, isIn, _⟩ := call_accepted.1 matters.1
        rw [added, inTime_snoc, if_neg]
        rintro ⟨isOpen, first⟩
        obtain closed | all := closed
        · exact isOpen.elim (some ∘ inTime_eq_nil.1) (by dsimp only; omega)
        · exact first (all _ seated (isIn_iff.1 isIn))
    refine .judged passed ?_ ?_ (same ▸ closed) grace ?_
    · rwa [toJudge, same]
    · rwa [ne_eq, ← inTime_eq_nil (pos := pos), same, inTime_eq_nil]
    · simp only [ruling, toJudge, same]; exact told.trans (prefix_append ..).isInfix

/-- The position stands with nothing due, or else it passed when one of the messages came. -/
def Stage (pos : Position) (schedule : List Arrival) (race : Race) : Prop :=
  (Stands pos schedule race ∧ ∀ arrival ∈ schedule, ¬race.isDue pos arrival.age) ∨
    ∃ arrival ∈ schedule, Passed pos schedule arrival.age race

/-- What is due by the age of a further message is done. -/
theorem Stage.expire (stage : Stage pos schedule race)
    (after : ∀ earlier ∈ schedule, earlier.age ≤ age) :
    Stands pos schedule race ∧ ¬race.isDue pos age ∧ race.expire pos pos.state.judge age = race ∨
      ∃ now, (now = age ∨ ∃ arrival ∈ schedule, arrival.age = now) ∧ now ≤ age ∧
        Passed pos schedule now (race.expire pos pos.state.judge age) := by
  obtain ⟨stands, -⟩ | ⟨arrival, mem, passed⟩ := stage
  · by_cases due : race.isDue pos age
    · exact .inr ⟨age, .inl rfl, Nat.le_refl _,
        by rw [Race.expire, if_pos due]; exact stands.close due⟩
    · exact .inl ⟨stands, due, if_neg due⟩
  · exact .inr ⟨_, .inr ⟨_, mem, rfl⟩, after _ mem, (expire_passed passed.passed).symm ▸ passed⟩

theorem run_stage (pos : Position) (ordered : InOrder schedule) :
    Stage pos schedule (run pos pos.state.judge schedule) := by
  induction schedule using snoc_induction with
  | nil =>
    refine .inl ⟨⟨rfl, rfl, nofun, rfl, (pos.grace.map (·.used)).getD [], ?_⟩, nofun⟩
    cases given : pos.grace <;> simp [run, Spent, sent, given]
  | snoc before last ih =>
    obtain ⟨ordered, after⟩ := ordered.last
    rw [run_snoc, Race.step]
    obtain ⟨stands, early, same⟩ | ⟨now, cause, le, passed⟩ := (ih ordered).expire after
    · have stands := stands.take (judge := pos.state.judge) early
      rw [same, Race.expire]
      generalize Race.take .. = race at stands
      split
      · exact .inr ⟨last, by simp, stands.close ‹_›⟩
      · refine .inl ⟨stands, fun arrival mem due => ‹¬race.isDue ..› ?_⟩
        have : arrival.age ≤ last.age := by grind
        simp only [Race.isDue, Bool.or_eq_true, Option.any_eq_true] at due ⊢
        grind
    · have passed := passed.take (judge := pos.state.judge) le
      rw [expire_passed passed.passed]
      obtain rfl | ⟨arrival, mem, rfl⟩ := cause
      · exact .inr ⟨last, by simp, passed⟩
      · exact .inr ⟨arrival, mem_append_left _ mem, passed⟩

/-! ## The actions -/

theorem toJudge_heard (mem : shout ∈ toJudge pos schedule) : Heard pos.state shout := by
  obtain ⟨_, among, rfl⟩ := mem_map.1 mem
  exact (matters_counted.2 (matters_of_racing (inTime_subset among))).heard

theorem raced_toJudge (some : racing pos schedule ≠ []) :
    Raced (pos.state.judge (toJudge pos schedule)).actions :=
  have ⟨_, mem⟩ := exists_mem_of_ne_nil _ (mt toJudge_eq_nil.1 some)
  judge_acts mem (toJudge_heard mem)

theorem Stands.actions (stands : Stands pos schedule race) :
    (race.progress pos judge).actions = [] := by simp [Race.progress, stands.passed]

theorem actions_flipped (passed : race.passed) (none : race.shouts = []) :
    (race.progress pos judge).actions = [.flip pos.flipper] := by simp [Race.progress, *]

theorem actions_judged (passed : race.passed) (shouts : race.shouts = toJudge pos schedule)
    (some : racing pos schedule ≠ []) :
    (race.progress pos judge).actions = (judge (toJudge pos schedule)).actions := by
  simp [Race.progress, toJudge_eq_nil, *]

theorem Passed.actions (passed : Passed pos schedule now race) :
    (race.progress pos pos.state.judge).actions ≠ [] := by
  cases passed with
  | flipped _ passed none => simp [actions_flipped passed none]
  | judged passed shouts some => exact actions_judged passed shouts some ▸ (raced_toJudge some).1

/-- If the host has made calls, they are the judge's. -/
theorem of_raced (ordered : InOrder schedule) (raced : Raced (host pos schedule).actions) :
    (host pos schedule).actions = (pos.state.judge (toJudge pos schedule)).actions ∧
      (host pos schedule).grace = some { untilMs := pos.timing.reactMs } ∧
      (ruling pos schedule).map (fun (call, result) => .judged call result) <:+:
        (host pos schedule).answers := by
  obtain ⟨stands, -⟩ | ⟨_, -, ⟨_, passed, none⟩ | ⟨passed, shouts, some, -, grace, told⟩⟩ :=
    run_stage pos ordered
  · exact (raced.1 stands.actions).elim
  · simp [Raced, NoFlip, host, actions_flipped passed none] at raced
  · exact ⟨actions_judged passed shouts some, grace, told⟩

theorem passed_iff (ordered : InOrder schedule) :
    (run pos pos.state.judge schedule).passed ↔ (host pos schedule).actions ≠ [] := by
  obtain ⟨stands, -⟩ | ⟨_, -, passed⟩ := run_stage pos ordered
  · simp [stands.passed, host, stands.actions]
  · exact iff_of_true passed.passed passed.actions

end Spec.Host
