import Thm.Snitchems.Shapes

/-! Lemmas about choosing cards from the table and adding them up. -/

namespace Spec.Snitchems

open List

variable {table taken one other : List Card} {card : Card} {total : Nat}

theorem isAmong_iff {listed : List (List Card)} :
    isAmong taken listed ↔ ∃ found ∈ listed, found ~ taken := by
  simp [isAmong, isPerm_iff]

theorem mem_without : card ∈ without table taken ↔ card ∈ table ∧ card ∉ taken := by
  simp [without]

theorem nodup_without (distinct : table.Nodup) : (without table taken).Nodup := distinct.filter _

theorem OnTable.of_sublist (distinct : table.Nodup) (part : taken <+ table) : OnTable table taken :=
  ⟨part.nodup distinct, part.subset⟩

theorem OnTable.perm (on : OnTable table one) (same : one ~ other) : OnTable table other :=
  ⟨same.nodup on.1, fun _ mem => on.2 (same.mem_iff.2 mem)⟩

theorem onTable_append :
    OnTable table (one ++ other) ↔ OnTable table one ∧ OnTable (without table one) other := by
  simp only [OnTable, nodup_append, subset_def, mem_without]
  grind

theorem OnTable.filter_perm (distinct : table.Nodup) (on : OnTable table taken) :
    table.filter (· ∈ taken) ~ taken :=
  (perm_ext_iff_of_nodup (distinct.filter _) on.1).2 fun _ => by simpa using @on.2 _

/-- Taking cards from the table neither makes nor loses one. -/
theorem OnTable.append_without (distinct : table.Nodup) (on : OnTable table taken) :
    taken ++ without table taken ~ table := by
  refine ((on.filter_perm distinct).symm.append_right _).trans ?_
  simpa [without] using filter_append_perm (· ∈ taken) table

theorem without_perm (same : one ~ other) : without table one = without table other := by
  simp [without, same.mem_iff]

theorem mem_choices : taken ∈ choices table ↔ taken <+ table := by
  induction table generalizing taken with
  | nil => simp [choices]
  | cons first rest ih => simp [choices, ih, sublist_cons_iff]; grind

theorem value_pos {rank : Rank} {worth : Nat} (valued : value rank = some worth) : 0 < worth := by
  cases rank <;> simp [value] at valued <;> omega

@[simp] theorem addsUp_nil : AddsUp total [] ↔ total = 0 := by simp [AddsUp, @eq_comm _ 0]

theorem addsUp_cons : AddsUp total (card :: taken) ↔
    ∃ worth, value card.rank = some worth ∧ worth ≤ total ∧ AddsUp (total - worth) taken := by
  cases valued : value card.rank <;> simp [AddsUp, valued]
  grind

theorem AddsUp.perm (sum : AddsUp total one) (same : one ~ other) : AddsUp total other :=
  ⟨fun _ mem => sum.1 _ (same.mem_iff.2 mem), (same.map _).sum_nat ▸ sum.2⟩

theorem AddsUp.pos_iff (sum : AddsUp total taken) : 0 < total ↔ taken ≠ [] := by
  cases taken with
  | nil => simp_all
  | cons first rest =>
    obtain ⟨worth, valued, _, _⟩ := addsUp_cons.1 sum
    have := value_pos valued
    simp; omega

/-- No card of a group is worth the group's whole total. -/
theorem IsGroup.value_ne (group : IsGroup total taken) (mem : card ∈ taken) :
    value card.rank ≠ some total := by
  obtain ⟨worth, valued, _, rest⟩ := addsUp_cons.1 (group.2.perm (perm_cons_erase mem))
  have := rest.pos_iff.2 (ne_nil_of_length_pos (by have := group.1; simp [mem]; omega))
  grind

theorem Makes.isGroup (makes : Makes total card taken) : IsGroup total (card :: taken) :=
  ⟨by have := length_pos_iff.2 makes.1; simp; omega, makes.2⟩

theorem Makes.perm (makes : Makes total card one) (same : one ~ other) : Makes total card other :=
  ⟨fun empty => makes.1 (empty ▸ same).eq_nil, makes.2.perm (same.cons _)⟩

theorem mem_sums : taken ∈ sums total table ↔ taken <+ table ∧ AddsUp total taken := by
  induction table generalizing taken total with
  | nil => by_cases total = 0 <;> simp +contextual [sums, *]
  | cons first rest ih =>
    simp only [sums, mem_append, ih, sublist_cons_iff]
    cases valued : value first.rank <;> grind [addsUp_cons]

theorem mem_groupsMaking :
    taken ∈ groupsMaking total table card ↔ taken <+ table ∧ Makes total card taken := by
  simp only [groupsMaking, Makes, addsUp_cons]
  cases value card.rank with
  | none => simp
  | some worth =>
    have := @AddsUp.pos_iff taken (total - worth)
    by_cases worth < total <;> simp [mem_sums, *] <;> grind

end Spec.Snitchems
