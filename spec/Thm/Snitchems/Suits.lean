import Thm.Snitchems.Captures

/-! Only ranks matter to a capture. So one table stands for all that have the same numbers. -/

namespace Spec.Snitchems

open List

def ranks (cards : List Card) : List Rank := cards.map (·.rank)

/-- Take two tables with as many cards of each number, and of the rank that is played, whatever
their suits, their order and their other court cards. A catch from one is allowed exactly when a
catch of the same ranks from the other is.

Rule: `snitchems.value` -/
def SuitsDoNotMatter (catches : Rules → List Card → Card → List (List Card)) : Prop :=
  ∀ rules table table' card card' taken taken', table.Nodup → table'.Nodup →
    card.rank = card'.rank →
    (∀ rank ∈ Rank.all, (value rank).isSome ∨ rank = card.rank →
      (ranks table).count rank = (ranks table').count rank) →
    OnTable table taken → OnTable table' taken' → ranks taken ~ ranks taken' →
    isAmong taken (catches rules table card) = isAmong taken' (catches rules table' card')

variable {rules : Rules} {table table' taken taken' : List Card} {card card' : Card} {rank : Rank}
  {total : Nat}

private theorem reorder (same : ranks taken ~ ranks taken') :
    ∃ sorted, sorted ~ taken' ∧ ranks sorted = ranks taken := by
  induction taken generalizing taken' with
  | nil => exact ⟨taken', .rfl, same.nil_eq.symm⟩
  | cons first rest ih =>
    obtain ⟨mate, mem, rank⟩ := mem_map.1 (same.subset mem_cons_self)
    have moved := perm_cons_erase mem
    obtain ⟨sorted, perm, equal⟩ := @ih (taken'.erase mate) <| by
      simpa [ranks, rank] using same.trans (moved.map _)
    exact ⟨mate :: sorted, (perm.cons _).trans moved.symm, by simp_all [ranks]⟩

private theorem AddsUp.of_ranks (sum : AddsUp total taken) (same : ranks taken' = ranks taken) :
    AddsUp total taken' := by
  have by_rank (cards) : AddsUp total cards ↔ (∀ rank ∈ ranks cards, (value rank).isSome) ∧
      ((ranks cards).map fun rank => (value rank).getD 0).sum = total := by
    simp [AddsUp, ranks, Function.comp_def]
  rwa [by_rank, same, ← by_rank]

private theorem length_of_ranks (same : ranks taken' = ranks taken) :
    taken'.length = taken.length := by simpa [ranks] using congrArg length same

private theorem Makes.of_ranks (makes : Makes total card taken) (rank : card.rank = card'.rank)
    (same : ranks taken' = ranks taken) : Makes total card' taken' :=
  ⟨by have := length_of_ranks same; have := makes.1; grind,
    makes.2.of_ranks (by simp_all [ranks])⟩

private theorem isPair_iff (distinct : table.Nodup) (on : OnTable table taken) :
    IsPair rules table rank taken ↔ 0 < taken.length ∧ (∀ each ∈ ranks taken, each = rank) ∧
      (rules.anyPairs = false → taken.length = (ranks table).count rank) := by
  simp only [IsPair, length_pos_iff, ranks, forall_mem_map]
  refine and_congr_right fun _ => and_congr_right fun all => imp_congr_right fun _ => ?_
  have on' : OnTable (table.filter (·.rank == rank)) taken :=
    ⟨on.1, fun _ mem => by simp [on.2 mem, all _ mem]⟩
  rw [← (on'.filter_perm (distinct.filter _)).length_eq, count, countP_map, countP_eq_length_filter]
  exact Iff.trans (by simp) length_filter_eq_length_iff.symm

private theorem groups_of_ranks {groups : List (List Card)}
    (same : ranks taken = ranks groups.flatten) (each : ∀ group ∈ groups, IsGroup total group) :
    ∃ found : List (List Card), taken = found.flatten ∧ found.length = groups.length ∧
      ∀ group ∈ found, IsGroup total group := by
  induction groups generalizing taken with
  | nil => exact ⟨[], by simpa [ranks] using same⟩
  | cons group groups ih =>
    obtain ⟨⟨two, sum⟩, each⟩ := forall_mem_cons.1 each
    simp only [ranks, flatten_cons, map_append] at same
    obtain ⟨first, rest, rfl, head, tail⟩ := map_eq_append_iff.1 same
    obtain ⟨found, rfl, count, all⟩ := ih tail each
    exact ⟨first :: found, rfl, by simp [count],
      forall_mem_cons.2 ⟨⟨length_of_ranks head ▸ two, sum.of_ranks head⟩, all⟩⟩

private theorem IsCatch.of_ranks (shape : IsCatch rules table card taken) (distinct : table.Nodup)
    (distinct' : table'.Nodup) (played : card.rank = card'.rank)
    (counts : ∀ rank, (value rank).isSome ∨ rank = card.rank →
      (ranks table).count rank = (ranks table').count rank)
    (on' : OnTable table' taken') (same : ranks taken ~ ranks taken') :
    IsCatch rules table' card' taken' := by
  have pairs {rank cards cards'} (pair : IsPair rules table rank cards) (on : OnTable table cards)
      (on' : OnTable table' cards') (same : ranks cards' = ranks cards)
      (counted : (value rank).isSome ∨ rank = card.rank) : IsPair rules table' rank cards' := by
    rwa [isPair_iff distinct' on', same, length_of_ranks same, ← counts _ counted,
      ← isPair_iff distinct on]
  obtain ⟨sorted, perm, equal⟩ := reorder same
  obtain ⟨on, pair | make | ⟨total, rank, group, further, paired, target, parts, makes, each, pair,
    more⟩⟩ := shape
  · have on' := on'.perm perm.symm
    exact .perm ⟨on', .inl (played ▸ pairs pair on on' equal (.inr rfl))⟩ perm
  · exact .perm ⟨on'.perm perm.symm,
      .inr (.inl (make.imp (·.of_ranks played equal) (·.of_ranks played equal)))⟩ perm
  obtain ⟨sorted, perm, equal⟩ := reorder ((parts.map _).symm.trans same)
  simp only [ranks, map_append] at equal
  obtain ⟨both, paired', rfl, equal, samePaired⟩ := map_eq_append_iff.1 equal
  obtain ⟨group', rest, rfl, sameGroup, sameRest⟩ := map_eq_append_iff.1 equal
  obtain ⟨further', rfl, count, all⟩ := groups_of_ranks sameRest fun _ mem => (each _ mem).2
  have last {table front back} (on : OnTable table (front ++ back)) : OnTable table back :=
    ⟨(nodup_append.1 on.1).2.1, fun _ mem => on.2 (mem_append_right _ mem)⟩
  have := length_of_ranks samePaired
  have := length_of_ranks sameRest
  refine ⟨on', .inr (.inr ⟨total, rank, group', further', paired', target, perm.symm,
    makes.of_ranks played sameGroup, fun other mem => ⟨?_, all _ mem⟩, ?_, ?_⟩)⟩
  · obtain ⟨_, mem⟩ := exists_mem_of_length_pos (count ▸ length_pos_of_mem mem)
    exact (each _ mem).1
  · refine pair.imp (by grind) (pairs · (last (on.perm parts)) (last (on'.perm perm.symm))
      samePaired ?_)
    obtain ⟨-, rfl⟩ | ⟨-, rfl⟩ := target <;> exact .inl rfl
  · rw [← length_pos_iff, length_append] at more ⊢
    omega

/-- Suits never matter, nor do the court cards of ranks that are not played.

Rule: `snitchems.value` -/
theorem suits_do_not_matter : SuitsDoNotMatter catches := by
  intro rules table table' card card' taken taken' distinct distinct' played counts on on' same
  have counts := fun rank => counts rank (by cases rank <;> decide)
  rw [Bool.eq_iff_iff, isAmong_catches_iff distinct, isAmong_catches_iff distinct']
  exact ⟨(·.of_ranks distinct distinct' played counts on' same), (·.of_ranks distinct' distinct
    played.symm (fun rank counted => (counts rank (played ▸ counted)).symm) on same.symm)⟩

private def seven (suit : Suit) : Card := ⟨.seven, suit⟩

example := suits_do_not_matter {} [seven .clubs] [⟨.king, .clubs⟩, seven .hearts] ⟨.ace, .clubs⟩
  ⟨.ace, .spades⟩ [seven .clubs] [seven .hearts] (by decide) (by decide) rfl (by decide)
  (by simp [OnTable]) (by simp [OnTable]) .rfl

/-- Wrong: a card takes only cards of its own suit. -/
def followingSuit (rules : Rules) (table : List Card) (card : Card) : List (List Card) :=
  catches rules (table.filter (·.suit = card.suit)) card

theorem followingSuit_fails : ¬SuitsDoNotMatter followingSuit := fun claim =>
  absurd (claim {} [seven .clubs] [seven .clubs] ⟨.ace, .clubs⟩ ⟨.ace, .spades⟩ [seven .clubs]
    [seven .clubs] (by decide) (by decide) rfl (by decide) (by simp [OnTable]) (by simp [OnTable])
    .rfl) (by decide)

end Spec.Snitchems
