import Thm.Snitchems.Sums

/-! The model's lists of catches hold exactly the shapes of `Thm.Snitchems.Shapes`. -/

namespace Spec.Snitchems

open List

variable {rules : Rules} {table taken other : List Card} {card : Card} {rank : Rank} {total : Nat}

theorem IsPair.perm (pair : IsPair rules table rank taken) (same : taken ~ other) :
    IsPair rules table rank other := by
  simp only [IsPair, ← same.mem_iff]
  exact ⟨fun empty => pair.1 (empty ▸ same).eq_nil, pair.2⟩

theorem pairings_sound (distinct : table.Nodup) (mem : taken ∈ pairings rules table rank) :
    OnTable table taken ∧ IsPair rules table rank taken := by
  obtain ⟨mem, some⟩ := mem_filter.1 mem
  have part : taken <+ table.filter (·.rank = rank) := by
    split at mem <;> simp_all [mem_choices]
  refine ⟨.of_sublist distinct (part.trans filter_sublist), by simpa using some, ?_, ?_⟩
  · exact fun _ mem => by simpa using (mem_filter.1 (part.subset mem)).2
  · intro all
    simp_all

theorem pairings_complete (distinct : table.Nodup) (on : OnTable table taken)
    (pair : IsPair rules table rank taken) :
    ∃ found ∈ pairings rules table rank, found ~ taken := by
  have on' : OnTable (table.filter (·.rank = rank)) taken :=
    ⟨on.1, fun _ mem => by simp [on.2 mem, pair.2.1 _ mem]⟩
  have same := on'.filter_perm (distinct.filter _)
  refine ⟨_, mem_filter.2 ⟨?_, decide_eq_true (pair.perm same.symm).1⟩, same⟩
  split
  · exact mem_choices.2 filter_sublist
  · rw [mem_singleton, filter_eq_self]
    have := pair.2.2
    simp_all

theorem groupsMaking_complete (distinct : table.Nodup) (on : OnTable table taken)
    (makes : Makes total card taken) : ∃ found ∈ groupsMaking total table card, found ~ taken :=
  have same := on.filter_perm distinct
  ⟨_, mem_groupsMaking.2 ⟨filter_sublist, makes.perm same.symm⟩, same⟩

theorem furtherGroups_sound {most : Nat} (distinct : table.Nodup)
    (mem : taken ∈ furtherGroups total most table) :
    OnTable table taken ∧
      ∃ groups : List (List Card), taken = groups.flatten ∧
        ∀ group ∈ groups, 0 < most ∧ IsGroup total group := by
  induction most generalizing table taken with
  | zero => exact ⟨by simp_all [furtherGroups, OnTable], [], by simp_all [furtherGroups]⟩
  | succ most ih =>
    simp only [furtherGroups, mem_cons, mem_flatMap, mem_filter, mem_sums, mem_map] at mem
    obtain rfl | ⟨group, ⟨⟨part, sum⟩, two⟩, rest, mem, rfl⟩ := mem
    · exact ⟨by simp [OnTable], [], by simp⟩
    · obtain ⟨on, groups, rfl, each⟩ := ih (nodup_without distinct) mem
      refine ⟨onTable_append.2 ⟨.of_sublist distinct part, on⟩, group :: groups, rfl, ?_⟩
      grind [IsGroup]

theorem furtherGroups_complete {most : Nat} {groups : List (List Card)} (distinct : table.Nodup)
    (on : OnTable table groups.flatten) (each : ∀ group ∈ groups, IsGroup total group)
    (few : groups.length ≤ most) :
    ∃ found ∈ furtherGroups total most table, found ~ groups.flatten := by
  induction groups generalizing table most with
  | nil => exact ⟨[], by cases most <;> simp [furtherGroups], .nil⟩
  | cons group groups ih =>
    obtain ⟨most, rfl⟩ : ∃ fewer, most = fewer + 1 := ⟨most - 1, by grind⟩
    obtain ⟨⟨two, sum⟩, each⟩ := forall_mem_cons.1 each
    obtain ⟨onGroup, onRest⟩ := onTable_append.1 on
    have same := onGroup.filter_perm distinct
    obtain ⟨rest, mem, sameRest⟩ :=
      ih (most := most) (nodup_without distinct) onRest each (by grind)
    refine ⟨_, mem_cons_of_mem _ (mem_flatMap.2 ⟨table.filter (· ∈ group), ?_, ?_⟩),
      same.append sameRest⟩
    · exact mem_filter.2
        ⟨mem_sums.2 ⟨filter_sublist, sum.perm same.symm⟩, decide_eq_true (same.length_eq ▸ two)⟩
    · exact without_perm same ▸ mem_map_of_mem mem

theorem makingsAndPairings_sound (distinct : table.Nodup)
    (mem : taken ∈ makingsAndPairings rules table card) :
    OnTable table taken ∧ IsMakeAndPair rules table card taken := by
  simp only [makingsAndPairings, mem_flatMap, mem_map, mem_filter, mem_groupsMaking] at mem
  obtain ⟨⟨total, rank⟩, target, group, ⟨part, makes⟩, further, memFurther, paired,
    ⟨memPaired, more⟩, rfl⟩ := mem
  obtain ⟨onFurther, groups, rfl, each⟩ := furtherGroups_sound (nodup_without distinct) memFurther
  have onBoth := onTable_append.2 ⟨.of_sublist distinct part, onFurther⟩
  have pair := (mem_cons.1 memPaired).imp_right (pairings_sound distinct)
  have target : total = 8 ∧ rank = .eight ∨ total = 10 ∧ rank = .ten := by
    simpa [targets] using target
  refine ⟨?_, total, rank, group, groups, paired, target, .rfl, makes, by grind,
    pair.imp_right (·.2), of_decide_eq_true more⟩
  obtain rfl | ⟨on, pair⟩ := pair
  · simpa using onBoth
  -- An 8 is in no group that makes 8, so no card is taken twice.
  refine onTable_append.2 ⟨onBoth, on.1, fun eight mem => mem_without.2 ⟨on.2 mem, fun twice => ?_⟩⟩
  have worth : value eight.rank = some total := by
    rw [pair.2.1 _ mem]
    obtain ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ := target <;> rfl
  obtain inGroup | inFurther := mem_append.1 twice
  · exact makes.isGroup.value_ne (mem_cons_of_mem _ inGroup) worth
  · obtain ⟨other, mem, inOther⟩ := mem_flatten.1 inFurther
    exact (each other mem).2.value_ne inOther worth

theorem makingsAndPairings_complete (distinct : table.Nodup) (on : OnTable table taken)
    (shape : IsMakeAndPair rules table card taken) :
    ∃ found ∈ makingsAndPairings rules table card, found ~ taken := by
  obtain ⟨total, rank, group, further, paired, target, same, makes, each, pair, more⟩ := shape
  obtain ⟨onBoth, onPaired⟩ := onTable_append.1 (on.perm same)
  obtain ⟨onGroup, onFurther⟩ := onTable_append.1 onBoth
  have few : further.length ≤ if rules.groups then table.length else 0 := by
    split
    · have fits := (onBoth.append_without distinct).length_eq
      suffices further.length ≤ further.flatten.length by simp only [length_append] at fits; omega
      clear fits onFurther onBoth onPaired more same
      induction further with
      | nil => simp
      | cons first rest ih =>
        obtain ⟨⟨-, two, -⟩, each⟩ := forall_mem_cons.1 each
        have := ih each
        simp only [flatten_cons, length_append, length_cons]; omega
    · simp [eq_nil_iff_forall_not_mem.2 fun other mem => ‹¬rules.groups› (each other mem).1]
  obtain ⟨group', memGroup, sameGroup⟩ := groupsMaking_complete distinct onGroup makes
  obtain ⟨further', memFurther, sameFurther⟩ :=
    furtherGroups_complete (nodup_without distinct) onFurther (fun _ mem => (each _ mem).2) few
  obtain ⟨paired', memPaired, samePaired⟩ :
      ∃ found ∈ [] :: pairings rules table rank, found ~ paired := by
    obtain rfl | pair := pair
    · simp
    · obtain ⟨found, mem, same⟩ := pairings_complete distinct
        ⟨onPaired.1, fun _ mem => (mem_without.1 (onPaired.2 mem)).1⟩ pair
      exact ⟨found, mem_cons_of_mem _ mem, same⟩
  refine ⟨_, ?_, ((sameGroup.append sameFurther).append samePaired).trans same.symm⟩
  simp only [makingsAndPairings, mem_flatMap, mem_map, mem_filter]
  refine ⟨(total, rank), by simpa [targets] using target, group', memGroup, further',
    without_perm sameGroup ▸ memFurther, paired', ⟨memPaired, decide_eq_true fun empty => ?_⟩, rfl⟩
  exact more (empty ▸ sameFurther.append samePaired).symm.eq_nil

theorem IsCatch.perm (shape : IsCatch rules table card taken) (same : taken ~ other) :
    IsCatch rules table card other := by
  refine ⟨shape.1.perm same, shape.2.imp (·.perm same) (.imp (.imp (·.perm same) (·.perm same)) ?_)⟩
  rintro ⟨total, rank, group, further, paired, target, parts, rest⟩
  exact ⟨total, rank, group, further, paired, target, same.symm.trans parts, rest⟩

theorem IsCatch.ne_nil (shape : IsCatch rules table card taken) : taken ≠ [] := by
  rintro rfl
  simp +contextual [IsCatch, IsPair, IsMake, IsMakeAndPair, Makes] at shape
  grind

/-- On any table of different cards, the model allows a catch exactly if it has an allowed shape. -/
theorem isAmong_catches_iff (distinct : table.Nodup) :
    isAmong taken (catches rules table card) ↔ IsCatch rules table card taken := by
  have mem_makings {found} : found ∈ makings table card ↔ found <+ table ∧ IsMake card found := by
    simp [makings, targets, mem_groupsMaking, IsMake, and_or_left]
  simp only [isAmong_iff, catches, mem_append, mem_makings]
  constructor
  · rintro ⟨found, (mem | mem) | mem, same⟩ <;> refine .perm ?_ same
    · exact (pairings_sound distinct mem).imp_right .inl
    · exact ⟨.of_sublist distinct mem.1, .inr (.inl mem.2)⟩
    · exact (makingsAndPairings_sound distinct mem).imp_right (.inr <| .inr ·)
  · rintro ⟨on, pair | make | both⟩
    · exact (pairings_complete distinct on pair).imp fun _ => .imp_left (.inl <| .inl ·)
    · have same := on.filter_perm distinct
      exact ⟨_, .inl (.inr ⟨filter_sublist, make.imp (·.perm same.symm) (·.perm same.symm)⟩), same⟩
    · exact (makingsAndPairings_complete distinct on both).imp fun _ => .imp_left .inr

/-- 4 takes 4 has two shapes. -/
example (rules : Rules) :
    IsPair rules [⟨.four, .clubs⟩] .four [⟨.four, .clubs⟩] ∧
    IsMake ⟨.four, .hearts⟩ [⟨.four, .clubs⟩] := by
  simp [IsPair, IsMake, Makes, AddsUp, value]

/-- A played 8 does not take 5 3, even under `groups`. -/
example : ¬IsCatch { groups := true } [⟨.five, .clubs⟩, ⟨.three, .clubs⟩] ⟨.eight, .clubs⟩
    [⟨.five, .clubs⟩, ⟨.three, .clubs⟩] := by
  rw [← isAmong_catches_iff (by decide)]; decide +kernel

/-- An ace takes 7 5 3 under `groups` only. -/
example (groups : Bool) : let cards := [⟨.seven, .clubs⟩, ⟨.five, .clubs⟩, ⟨.three, .clubs⟩]
    IsCatch { groups } cards ⟨.ace, .clubs⟩ cards ↔ groups := by
  intro cards
  rw [← isAmong_catches_iff (by decide)]; cases groups <;> decide +kernel

theorem canCapture_iff (distinct : table.Nodup) :
    canCapture rules table card ↔ ∃ taken, IsCatch rules table card taken := by
  simp only [← isAmong_catches_iff distinct, isAmong_iff, canCapture, decide_eq_true_eq]
  constructor
  · exact fun some => (exists_mem_of_ne_nil _ some).imp fun found mem => ⟨found, mem, .rfl⟩
  · exact fun ⟨_, _, mem, _⟩ => ne_nil_of_mem mem

/-- A card whose rank is on the table can capture. -/
theorem canCapture_of_rank (distinct : table.Nodup) {mate : Card} (mem : mate ∈ table)
    (same : mate.rank = card.rank) : canCapture rules table card :=
  (canCapture_iff distinct).2 ⟨table.filter (·.rank = card.rank),
    .of_sublist distinct filter_sublist,
    .inl ⟨ne_nil_of_mem (a := mate) (by simp [*]), by simp, by simp +contextual⟩⟩

/-- A catch that a J, Q or K makes, or that holds one, is a pair. -/
theorem IsCatch.court (shape : IsCatch rules table card taken) {court : Card}
    (mem : court ∈ card :: taken) (valueless : value court.rank = none) :
    IsPair rules table card.rank taken := by
  have outside {total cards} (sum : AddsUp total cards) : court ∉ cards :=
    fun mem => by simpa [valueless] using sum.1 _ mem
  obtain pair | (make | make) |
      ⟨total, rank, group, further, paired, target, same, makes, each, pair, -⟩ := shape.2
  · exact pair
  · exact absurd mem (outside make.2)
  · exact absurd mem (outside make.2)
  · have notMade := outside makes.2
    have notFurther := fun other mem => outside (each other mem).2.2
    have notPaired : court ∉ paired := fun mem => by
      rw [(pair.resolve_left (ne_nil_of_mem mem)).2.1 _ mem] at valueless
      obtain ⟨-, rfl⟩ | ⟨-, rfl⟩ := target <;> cases valueless
    simp only [mem_cons, same.mem_iff, mem_append, mem_flatten] at mem notMade
    grind

end Spec.Snitchems
