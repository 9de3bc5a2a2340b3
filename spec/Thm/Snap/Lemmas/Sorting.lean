import Spec.Sort

/-! Sorting by time keeps the order of equals. -/

namespace Spec.Snap

open List

variable {α : Type} (key : α → Int) {items : List α}

private theorem le_trans (a b c : α) :
    decide (key a ≤ key b) → decide (key b ≤ key c) → decide (key a ≤ key c) := by simp; omega

private theorem le_total (a b : α) : decide (key a ≤ key b) || decide (key b ≤ key a) := by
  simp; omega

theorem pairwise_mergeSort_stable {order : α → α → Prop} (h : items.Pairwise order) :
    (items.mergeSort (key · ≤ key ·)).Pairwise fun a b =>
      key a < key b ∨ key a = key b ∧ order a b := by
  refine pairwise_iff_forall_sublist.2 fun {a b} pair => ?_
  have le := pairwise_iff_forall_sublist.1 (pairwise_mergeSort (le_trans key) (le_total key) _) pair
  by_cases same : key a = key b
  · have kept : items.filter (key · = key b) <+ items.mergeSort (key · ≤ key ·) :=
      sublist_mergeSort (le_trans key) (le_total key)
        (pairwise_of_forall_mem_list (by simp +contextual)) filter_sublist
    have equals := (kept.filter (key · = key b)).eq_of_length
      (by simpa using ((mergeSort_perm items _).filter (key · = key b)).length_eq.symm)
    have pair := (equals ▸ pair.filter (key · = key b)).trans (filter_sublist.trans filter_sublist)
    exact .inr ⟨same, pairwise_iff_forall_sublist.1 h (by simpa [same] using pair)⟩
  · exact .inl (by simp at le; omega)

/-- The kernel can run the sort by insertion. -/
theorem mergeSort_eq_sortBy (items : List α) :
    items.mergeSort (key · ≤ key ·) = sortBy (key · ≤ key ·) items := by
  induction items with
  | nil => exact mergeSort_nil
  | cons new rest ih =>
    obtain ⟨front, back, after, before, smaller⟩ :=
      mergeSort_cons (le_trans key) (le_total key) new rest
    have sorted := after ▸ pairwise_mergeSort (le_trans key) (le_total key) (new :: rest)
    have larger := (pairwise_cons.1 (pairwise_append.1 sorted).2.1).1
    change _ = insertBy _ new (sortBy _ rest)
    rw [after, ← ih, before]
    clear after before sorted
    induction front with
    | nil => cases back <;> simp_all [insertBy]
    | cons first front ih => grind [insertBy]

end Spec.Snap
