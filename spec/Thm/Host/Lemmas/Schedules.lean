import Thm.Host.Lemmas.Judging

/-! What one more message does to each of the words of `Thm.Host.Words`. -/

namespace Spec.Host

open Snap List

variable {pos : Position} {schedule : List Arrival} {arrival : Arrival} {shout : Shout}
  {age seat : Nat} {arrived first next : Arrived} {shouts later : List Arrived}

theorem snoc_induction {α} {motive : List α → Prop} (nil : motive [])
    (snoc : ∀ before last, motive before → motive (before ++ [last])) (items : List α) :
    motive items := by
  rw [← items.reverse_reverse]
  induction items.reverse <;> simp_all

theorem InOrder.last (ordered : InOrder (schedule ++ [arrival])) :
    InOrder schedule ∧ ∀ earlier ∈ schedule, earlier.age ≤ arrival.age := by
  simpa [InOrder, pairwise_append] using ordered

/-! ## The shouts that race -/

@[simp] theorem sent_shout :
    sent (schedule ++ [⟨age, .shout shout⟩]) = sent schedule ++ [⟨age, shout⟩] := by simp [sent]

@[simp] theorem sent_flip : sent (schedule ++ [⟨age, .flip seat⟩]) = sent schedule := by simp [sent]

@[simp] theorem sent_tick : sent (schedule ++ [⟨age, .tick⟩]) = sent schedule := by simp [sent]

@[simp] theorem racing_flip :
    racing pos (schedule ++ [⟨age, .flip seat⟩]) = racing pos schedule := by
  simp only [racing, sent_flip]

@[simp] theorem racing_tick : racing pos (schedule ++ [⟨age, .tick⟩]) = racing pos schedule := by
  simp only [racing, sent_tick]

theorem racing_shout : racing pos (schedule ++ [⟨age, .shout shout⟩]) =
    if Matters pos.state shout ∧ ¬Excused pos (sent schedule) ⟨age, shout⟩
    then racing pos schedule ++ [⟨age, shout⟩] else racing pos schedule := by
  have same {α β} {f g : α → Option β} {items : List α} (h : ∀ item ∈ items, f item = g item) :
      items.filterMap f = items.filterMap g := by induction items <;> grind
  rw [racing, sent_shout, zipIdx_append, filterMap_append,
    show filterMap _ (sent schedule).zipIdx = racing pos schedule from same fun (_, _) mem => by
      simp only [take_append_of_le_length (Nat.le_of_lt (mem_zipIdx' mem).1)]]
  simp only [zipIdx_singleton, filterMap_cons, Nat.zero_add, take_left, filterMap_nil]
  grind

/-- One more message adds no shout to the race, or one that matters and has its age. -/
theorem racing_snoc (pos : Position) (schedule : List Arrival) (arrival : Arrival) :
    racing pos (schedule ++ [arrival]) = racing pos schedule ∨ ∃ shout, Matters pos.state shout ∧
      racing pos (schedule ++ [arrival]) = racing pos schedule ++ [⟨arrival.age, shout⟩] := by
  obtain ⟨age, shout | _ | _⟩ := arrival
  · rw [racing_shout]; split
    · exact .inr ⟨shout, ‹_ ∧ _›.1, rfl⟩
    · exact .inl rfl
  all_goals simp

theorem matters_of_racing (mem : arrived ∈ racing pos schedule) :
    Matters pos.state arrived.shout := by
  obtain ⟨_, -, found⟩ := mem_filterMap.1 mem
  grind

theorem InOrder.racing (ordered : InOrder schedule) :
    (racing pos schedule).Pairwise (·.age ≤ ·.age) := by
  have : (sent schedule).Pairwise (·.age ≤ ·.age) := by
    refine Pairwise.filterMap _ ?_ ordered
    rintro ⟨_, _ | _ | _⟩ ⟨_, _ | _ | _⟩ <;> grind
  rw [← zipIdx_map_fst 0 (sent schedule), pairwise_map] at this
  exact this.filterMap _ (by grind)

theorem spent_snoc : Spent pos (shouts ++ [next]) seat ↔ Spent pos shouts seat ∨
    next.seat = seat ∧ InGrace pos next ∧ ∃ grace ∈ pos.grace, grace.flipped := by
  cases given : pos.grace <;> simp [Spent, given, or_and_right, exists_or] <;> grind

/-! ## The window -/

theorem closesAt_snoc : closesAt pos (first :: later ++ [next]) =
    max (closesAt pos (first :: later)) (keepsOpen pos first.age next) := by
  simp [closesAt]

theorem closesAt_le {bound : Nat} : closesAt pos (first :: later) ≤ bound ↔
    ∀ arrived ∈ first :: later, keepsOpen pos first.age arrived ≤ bound := by
  induction later using snoc_induction with
  | nil => simp [closesAt]
  | snoc before last ih => rw [← cons_append, closesAt_snoc, Nat.max_le, ih]; grind

theorem keepsOpen_le_closesAt : keepsOpen pos first.age first ≤ closesAt pos (first :: later) :=
  closesAt_le.1 (Nat.le_refl _) _ mem_cons_self

theorem inTime_snoc : inTime pos (shouts ++ [next]) =
    if (inTime pos shouts = [] ∨ next.age < closesAt pos (inTime pos shouts)) ∧
      next.seat ∉ (inTime pos shouts).map (·.seat)
    then inTime pos shouts ++ [next] else inTime pos shouts := by
  simp only [inTime, foldl_append]; rfl

theorem head?_inTime : (inTime pos shouts).head? = shouts.head? := by
  induction shouts using snoc_induction with
  | nil => rfl
  | snoc before last ih =>
    rw [inTime_snoc]
    cases window : inTime pos before <;> cases before <;> simp_all
    split <;> rfl

theorem inTime_eq_nil : inTime pos shouts = [] ↔ shouts = [] := by
  rw [← head?_eq_none_iff, head?_inTime, head?_eq_none_iff]

theorem inTime_subset : inTime pos shouts ⊆ shouts := by
  induction shouts using snoc_induction with
  | nil => exact Subset.refl _
  | snoc before last ih => rw [inTime_snoc]; grind

private theorem firstOfEachSeat_snoc (shouts : List Shout) :
    firstOfEachSeat (shouts ++ [shout]) = firstOfEachSeat shouts ++
      if shout.call.seat ∈ shouts.map (·.call.seat) then [] else [shout] := by
  induction shouts with
  | nil => rfl
  | cons first later ih => simp only [cons_append, firstOfEachSeat, ih]; grind

/-- The shouts fall into those before the window closed, of which each seat's first is in time, and
those after it. -/
theorem split_inTime (pos : Position) (ordered : shouts.Pairwise (·.age ≤ ·.age))
    (read : Arrived → Shout) (same : ∀ arrived, (read arrived).call = arrived.shout.call) :
    ∃ early late, shouts = early ++ late ∧ early.head? = shouts.head? ∧
      (inTime pos shouts).map read = firstOfEachSeat (early.map read) ∧
      ∀ first ∈ shouts.head?, ∀ arrived ∈ late, keepsOpen pos first.age first ≤ arrived.age := by
  suffices ∃ early late, shouts = early ++ late ∧ (late ≠ [] → early ≠ []) ∧
      (inTime pos shouts).map read = firstOfEachSeat (early.map read) ∧
      (∀ seat, seat ∈ (inTime pos shouts).map (·.seat) ↔ seat ∈ early.map (·.seat)) ∧
      ∀ arrived ∈ late, closesAt pos (inTime pos shouts) ≤ arrived.age by
    obtain ⟨early, late, split, opens, firsts, -, closed⟩ := this
    refine ⟨early, late, split, by cases early <;> simp_all, firsts, fun first head _ mem => ?_⟩
    obtain ⟨rest, window⟩ := head?_eq_some_iff.1 ((@head?_inTime pos shouts).trans head)
    exact Nat.le_trans keepsOpen_le_closesAt (window ▸ closed _ mem)
  induction shouts using snoc_induction with
  | nil => exact ⟨[], [], rfl, id, rfl, by simp [inTime], nofun⟩
  | snoc before last ih =>
    obtain ⟨ordered, -, after⟩ := pairwise_append.1 ordered
    obtain ⟨early, late, rfl, opens, firsts, seats, closed⟩ := ih ordered
    rw [inTime_snoc]
    by_cases isOpen : inTime pos (early ++ late) = [] ∨
      last.age < closesAt pos (inTime pos (early ++ late))
    · obtain rfl : late = [] := eq_nil_iff_forall_not_mem.2 fun arrived mem => by
        have := closed _ mem
        have := after _ (mem_append_right _ mem) _ mem_cons_self
        grind [inTime_eq_nil]
      refine ⟨early ++ [last], [], by simp, by simp, ?_, by grind, nofun⟩
      have mine : (read last).call.seat ∈ (early.map read).map (·.call.seat) ↔
        last.seat ∈ (inTime pos (early ++ [])).map (·.seat) := by rw [seats]; simp [same]
      rw [map_append (l₁ := early), map_singleton, firstOfEachSeat_snoc, ← firsts]
      simp only [isOpen, true_and, mine]
      split <;> simp_all
    · rw [if_neg (isOpen ·.1)]
      exact ⟨early, late ++ [last], append_assoc .., by grind [inTime_eq_nil], firsts, seats,
        by grind⟩

theorem hasShouted_counted :
    hasShouted (shouts.map (counted pos)) seat ↔ seat ∈ shouts.map (·.seat) := by
  simp [hasShouted, counted]

/-! ## Flips -/

theorem flip_accepted_iff {state : State} :
    state.refusal (.flip seat) = none ↔ state.turn = some seat := by
  simp [flip_accepted, State.turn]

@[simp] theorem flipsAsked_shout :
    flipsAsked pos (schedule ++ [⟨age, .shout shout⟩]) = flipsAsked pos schedule := by
  simp [flipsAsked]

@[simp] theorem flipsAsked_tick :
    flipsAsked pos (schedule ++ [⟨age, .tick⟩]) = flipsAsked pos schedule := by simp [flipsAsked]

theorem flipsAsked_flip : flipsAsked pos (schedule ++ [⟨age, .flip seat⟩]) =
    flipsAsked pos schedule ++ if pos.state.turn = some seat then [age] else [] := by
  simp only [flipsAsked, filterMap_append, filterMap_cons]
  grind

theorem mem_flipsAsked (mem : age ∈ flipsAsked pos schedule) :
    ∃ seat, pos.state.turn = some seat ∧ ⟨age, .flip seat⟩ ∈ schedule := by
  obtain ⟨⟨_, _ | _ | _⟩, mem, found⟩ := mem_filterMap.1 mem <;> grind

end Spec.Host
