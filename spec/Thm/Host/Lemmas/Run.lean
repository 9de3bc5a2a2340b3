import Thm.Host.Words
import Thm.Snap.Lemmas.Basic

/-! Where a schedule leaves the race. All this holds whoever the judge is. -/

namespace Spec.Host

open Snap List

variable {table : Table} {race : Race} {schedule : List Arrival} {arrival : Arrival} {shout : Shout}
  {shouts : List Shout} {age closes : Nat} {flipAsked : Bool} {arrived : Arrived} {state : State}

theorem admits_iff : table.admits shout ↔ Matters table.state shout := by
  simp only [Table.admits, Matters, freeResult]
  cases table.state.verdict shout.call <;> simp [Option.isSome_iff_ne_none]

theorem shoutsIn_shout : shoutsIn state (⟨age, .shout shout⟩ :: schedule) =
    if Matters state shout then ⟨age, shout⟩ :: shoutsIn state schedule
    else shoutsIn state schedule := by
  simp only [shoutsIn, filterMap_cons]
  grind

theorem mem_shoutsIn : arrived ∈ shoutsIn state schedule ↔
    ⟨arrived.age, .shout arrived.shout⟩ ∈ schedule ∧ Matters state arrived.shout := by
  refine mem_filterMap.trans ⟨?_, fun ⟨mem, matters⟩ => ⟨_, mem, if_pos matters⟩⟩
  rintro ⟨⟨age, _ | _ | _⟩, mem, found⟩ <;> grind

theorem InOrder.of_shouts (ordered : InOrder schedule) :
    (shoutsIn state schedule).Pairwise (·.age ≤ ·.age) := by
  refine Pairwise.filterMap _ ?_ ordered
  rintro ⟨_, _ | _ | _⟩ ⟨_, _ | _ | _⟩ <;> grind

private theorem InOrder.no_sooner (ordered : InOrder (arrival :: schedule))
    (mem : arrived ∈ shoutsIn state (arrival :: schedule)) : arrival.age ≤ arrived.age := by
  obtain rfl | later := mem_cons.1 (mem_shoutsIn.1 mem).1
  · exact Nat.le_refl _
  · exact rel_of_pairwise_cons ordered later

private theorem run_passed (passed : race = .flipped ∨ race = .judged shouts) :
    table.run race schedule = race := by
  have stays (age) : table.expire race age = race := by obtain rfl | rfl := passed <;> rfl
  have ignores (arrival) : table.take race arrival = race := by
    obtain ⟨_, _ | _ | _⟩ := arrival <;> obtain rfl | rfl := passed <;> simp [Table.take]
  induction schedule with
  | nil => exact stays _
  | cons _ _ ih => rw [Table.run, Table.step, stays, ignores, stays, ih]

private theorem expire_due (due : table.isDue race age) :
    table.expire race age = .flipped ∨ ∃ shouts, table.expire race age = .judged shouts := by
  cases race <;> simp [Table.expire, due]

/-- What is due by the next arrival is done, whatever arrives. -/
private theorem run_due (due : table.isDue race age) (later : ∀ next ∈ schedule, age ≤ next.age) :
    table.run race schedule = table.expire race age := by
  obtain ⟨closes, deadline, le⟩ := (Option.any_eq_true _ _).1 due
  have same {other} (le : closes ≤ other) : table.expire race other = table.expire race age := by
    rw [Table.expire.eq_def, Table.expire.eq_def, due]; simp [Table.isDue, deadline, le]
  cases schedule with
  | nil => exact same (by simp [deadline])
  | cons next rest =>
    rw [Table.run, Table.step, same (Nat.le_trans (of_decide_eq_true le) (later _ mem_cons_self))]
    obtain passed | ⟨_, passed⟩ := expire_due due <;> rw [passed] <;>
      obtain ⟨_, _ | _ | _⟩ := next <;> simp only [Table.take, ite_self]
    iterate 3 exact run_passed (shouts := []) (.inl rfl)
    all_goals exact run_passed (.inr rfl)

private theorem run_take (ordered : InOrder (arrival :: schedule))
    (early : ¬table.isDue race arrival.age) :
    table.run race (arrival :: schedule) = table.run (table.take race arrival) schedule := by
  rw [Table.run, Table.step, show table.expire race arrival.age = race from if_neg early]
  by_cases due : table.isDue (table.take race arrival) arrival.age
  · rw [run_due due fun _ => rel_of_pairwise_cons ordered]
    obtain passed | ⟨_, passed⟩ := expire_due due
    · exact run_passed (shouts := []) (.inl passed)
    · exact run_passed (.inr passed)
  · rw [show table.expire _ _ = _ from if_neg due]

private theorem run_late (ordered : InOrder (arrival :: schedule))
    (due : table.isDue race arrival.age) :
    table.run race (arrival :: schedule) = table.expire race arrival.age :=
  run_due due (forall_mem_cons.2 ⟨Nat.le_refl _, fun _ => rel_of_pairwise_cons ordered⟩)

theorem mem_of_firstOfEachSeat (mem : shout ∈ firstOfEachSeat shouts) : shout ∈ shouts := by
  induction shouts <;> grind [firstOfEachSeat]

/-- The shouts with the times that count. -/
def believed (timing : Timing) (shouts : List Arrived) : List Shout :=
  shouts.map fun arrived => timing.believe arrived.age arrived.shout

/-- The shouts that will join an open window. -/
private def joining (table : Table) (closes : Nat) (shouts : List Shout) (schedule : List Arrival) :
    List Shout :=
  (firstOfEachSeat <| believed table.timing <|
    (shoutsIn table.state schedule).filter (·.age < closes)).filter
      (!hasShouted shouts ·.call.seat)

/-- Closing early loses nothing, since any further shout would be a repeat. -/
private theorem joining_early :
    joining table (if table.state.seatsIn.all (hasShouted shouts) then age else closes) shouts
      schedule = joining table closes shouts schedule := by
  split
  · have nobody (closes) : joining table closes shouts schedule = [] := by
      refine filter_eq_nil_iff.2 fun shout mem => ?_
      obtain ⟨arrived, sent, rfl⟩ := mem_map.1 (mem_of_firstOfEachSeat mem)
      have ⟨_, inside, isIn, _⟩ := call_accepted.1 (mem_shoutsIn.1 (mem_filter.1 sent).1).2.1
      simpa [Timing.believe] using all_eq_true.1 ‹_› _ (mem_filter.2 ⟨mem_range.2 inside, isIn⟩)
    rw [nobody, nobody]
  · rfl

private theorem run_gathering (ordered : InOrder schedule) :
    table.run (.gathering closes shouts flipAsked) schedule =
      .judged (shouts ++ joining table closes shouts schedule) := by
  induction schedule generalizing closes shouts flipAsked with
  | nil =>
    simp [Table.run, Table.expire, Table.isDue, Table.deadline, joining, shoutsIn, believed,
      firstOfEachSeat]
  | cons arrival schedule ih =>
    by_cases due : table.isDue (.gathering closes shouts flipAsked) arrival.age
    · have late : closes ≤ arrival.age := of_decide_eq_true due
      rw [run_late ordered due, joining, (filter_eq_nil_iff (l := shoutsIn ..)).2 fun _ mem => by
        have := ordered.no_sooner mem; simp; omega]
      simp [Table.expire, due, believed, firstOfEachSeat]
    have early : arrival.age < closes := by simpa [Table.isDue, Table.deadline] using due
    have ih := fun closes shouts flipAsked => @ih closes shouts flipAsked ordered.of_cons
    rw [run_take ordered due]
    obtain ⟨age, shout | seat | _⟩ := arrival
    · by_cases matters : Matters table.state shout
      · simp only [Table.take, admits_iff.2 matters, Bool.not_true, Bool.false_eq_true, if_false]
        split
        all_goals
          simp only [Table.gather, ih, joining_early]
          simp only [joining, shoutsIn_shout, if_pos matters, filter_cons, early, decide_true,
            if_true, believed, map_cons, firstOfEachSeat, filter_filter]
          simp [Timing.believe, *]
          exact filter_congr (by grind [hasShouted])
      · simp only [Table.take, Bool.eq_false_iff.2 (mt admits_iff.1 matters), joining,
          shoutsIn_shout, if_neg matters]
        exact ih ..
    · simp only [Table.take]
      split <;> exact ih ..
    · exact ih ..

private theorem run_opened (ordered : InOrder schedule) :
    table.run (table.gather (age + table.windowLength) [] flipAsked age shout) schedule =
      .judged (firstOfEachSeat <| believed table.timing <|
        inTime table.windowLength (⟨age, shout⟩ :: shoutsIn table.state schedule)) := by
  rw [Table.gather, run_gathering ordered, joining_early]
  simp only [joining, inTime, believed, map_cons, firstOfEachSeat, nil_append, singleton_append]
  exact congrArg (Race.judged <| _ :: ·) (filter_congr (by grind [hasShouted]))

/-- How a schedule can end, from a race without a shout. -/
inductive Ends (table : Table) (race : Race) (schedule : List Arrival) : Race → Prop
  | idle : shoutsIn table.state schedule = [] → Ends table race schedule .idle
  | flipped (due : Nat) :
    (table.deadline race = some due ∨
      ∃ age seat, ⟨age, .flip seat⟩ ∈ schedule ∧ table.state.refusal (.flip seat) = none ∧
        due = table.flipDue age) →
    (∀ arrived ∈ shoutsIn table.state schedule, due ≤ arrived.age) →
    Ends table race schedule .flipped
  | judged : Ends table race schedule <| .judged <| firstOfEachSeat <| believed table.timing <|
    inTime table.windowLength (shoutsIn table.state schedule)

private theorem Ends.cons {taken ended : Race} (ends : Ends table taken schedule ended)
    (same : shoutsIn table.state (arrival :: schedule) = shoutsIn table.state schedule)
    (waits : taken = race ∨ ∃ seat, arrival.message = .flip seat ∧
      table.state.refusal (.flip seat) = none ∧ taken = .flipWaits (table.flipDue arrival.age)) :
    Ends table race (arrival :: schedule) ended := by
  cases ends with
  | idle none => exact .idle (same ▸ none)
  | judged => exact same ▸ .judged
  | flipped due asked first =>
    refine .flipped due ?_ (same ▸ first)
    obtain deadline | ⟨age, seat, mem, rest⟩ := asked
    · obtain rfl | ⟨seat, flips, accepted, rfl⟩ := waits
      · exact .inl deadline
      · exact .inr ⟨arrival.age, seat, flips ▸ mem_cons_self, accepted,
          (Option.some.inj deadline).symm⟩
    · exact .inr ⟨age, seat, mem_cons_of_mem _ mem, rest⟩

theorem run_ends (ordered : InOrder schedule)
    (quiet : race = .idle ∨ ∃ due, race = .flipWaits due) :
    Ends table race schedule (table.run race schedule) := by
  have flips {race age} (quiet : race = .idle ∨ ∃ due, race = .flipWaits due)
      (due : table.isDue race age) : table.expire race age = .flipped := by
    obtain rfl | ⟨_, rfl⟩ := quiet <;> exact if_pos due
  induction schedule generalizing race with
  | nil =>
    cases deadline : table.deadline race with
    | none =>
      obtain rfl | ⟨_, rfl⟩ := quiet
      · simpa [Table.run, Table.expire, Table.isDue, deadline] using .idle rfl
      · cases deadline
    | some due =>
      rw [Table.run, flips quiet (by simp [Table.isDue, deadline])]
      exact .flipped due (.inl deadline) nofun
  | cons arrival schedule ih =>
    by_cases due : table.isDue race arrival.age
    · obtain ⟨closes, deadline, le⟩ := (Option.any_eq_true _ _).1 due
      rw [run_late ordered due, flips quiet due]
      exact .flipped closes (.inl deadline) fun _ mem =>
        Nat.le_trans (of_decide_eq_true le) (ordered.no_sooner mem)
    have stays := ih ordered.of_cons quiet
    rw [run_take ordered due]
    obtain ⟨age, shout | seat | _⟩ := arrival
    · by_cases matters : Matters table.state shout
      · have opened := @Ends.judged table race (⟨age, .shout shout⟩ :: schedule)
        rw [shoutsIn_shout, if_pos matters] at opened
        obtain rfl | ⟨_, rfl⟩ := quiet <;>
          simpa [Table.take, admits_iff.2 matters, run_opened ordered.of_cons] using opened
      · simp only [Table.take, Bool.eq_false_iff.2 (mt admits_iff.1 matters)]
        exact stays.cons (shoutsIn_shout.trans (if_neg matters)) (.inl rfl)
    · simp only [Table.take]
      split
      · exact stays.cons rfl (.inl rfl)
      obtain rfl | ⟨_, rfl⟩ := quiet
      · exact (ih ordered.of_cons (.inr ⟨_, rfl⟩)).cons rfl (.inr ⟨seat, rfl, by simp_all, rfl⟩)
      · exact stays.cons rfl (.inl rfl)
    · exact stays.cons rfl (.inl rfl)

end Spec.Host
