import Spec.Game
import Spec.Shuffle
import Spec.Sort

/-! Facts about the deck, the shuffle and sorting. -/

namespace Spec

theorem nodup_fullDeck : fullDeck.Nodup := by decide +kernel

theorem length_fullDeck : fullDeck.length = 52 := by decide +kernel

theorem Card.index_injective {one other : Card} (same : one.index = other.index) : one = other := by
  have atIndex (card : Card) : fullDeck[card.index]? = some card := by
    obtain ⟨rank, suit⟩ := card
    cases rank <;> cases suit <;> rfl
  exact Option.some.inj (by rw [← atIndex, same, atIndex])

private theorem draw_perm (count n : Nat) (cards : List Card) (all : cards.length = count) :
    (draw count n cards).1.Perm cards := by
  induction count generalizing n cards with
  | zero => simp_all [draw]
  | succ count ih =>
    have inside : n % cards.length < cards.length := Nat.mod_lt _ (by omega)
    refine ((ih _ _ (by rw [List.length_eraseIdx_of_lt inside]; omega)).cons _).trans ?_
    generalize n % cards.length = place at inside
    rw [List.eraseIdx_eq_take_drop_succ]
    refine List.perm_middle.symm.trans ?_
    simp [inside]

/-- Every seed gives every card once. -/
theorem shuffle_isDeck (seed : String) (players : Nat) : IsDeck (shuffle seed players).1 := by
  simp only [shuffle]
  exact draw_perm _ _ _ length_fullDeck

section
variable {α : Type} (le : α → α → Bool)

private theorem insertBy_perm (new : α) (items : List α) :
    (insertBy le new items).Perm (new :: items) := by
  induction items with
  | nil => rfl
  | cons first rest ih =>
    unfold insertBy
    split
    · rfl
    · exact (ih.cons first).trans (.swap ..)

theorem sortBy_perm (items : List α) : (sortBy le items).Perm items := by
  induction items with
  | nil => rfl
  | cons first rest ih => exact (insertBy_perm le first _).trans (ih.cons first)

theorem sortBy_sorted (trans : ∀ a b c, le a b → le b c → le a c) (total : ∀ a b, le a b ∨ le b a)
    (items : List α) : (sortBy le items).Pairwise (le · ·) := by
  induction items with
  | nil => exact .nil
  | cons new rest ih =>
    change (insertBy _ new (sortBy le rest)).Pairwise _
    generalize sortBy le rest = sorted at ih
    induction sorted with
    | nil => simp [insertBy]
    | cons first others ih' =>
      have mem := fun item => (insertBy_perm le new others).mem_iff (a := item)
      unfold insertBy
      grind [List.pairwise_cons]

end

theorem sortCards_perm (cards : List Card) : (sortCards cards).Perm cards := sortBy_perm _ cards

private theorem sortCards_sorted (cards : List Card) :
    (sortCards cards).Pairwise (·.index ≤ ·.index) :=
  (sortBy_sorted _ (by grind) (by grind) cards).imp of_decide_eq_true

/-- The same cards in any order sort alike. -/
theorem sortCards_eq_iff {one other : List Card} :
    sortCards one = sortCards other ↔ one.Perm other where
  mp same := (sortCards_perm one).symm.trans (same ▸ sortCards_perm other)
  mpr same :=
    List.Perm.eq_of_pairwise (fun _ _ _ _ le ge => Card.index_injective (Nat.le_antisymm le ge))
      (sortCards_sorted one) (sortCards_sorted other)
      ((sortCards_perm one).trans (same.trans (sortCards_perm other).symm))

end Spec
