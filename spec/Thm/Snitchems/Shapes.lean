import Spec.Snitchems.Captures

/-! The shapes that a catch may have, as the rulebook words them. Nothing here says how to find
one. `Thm.Snitchems.Captures` proves that the model finds exactly these. -/

namespace Spec.Snitchems

/-- Different cards, all on the table. -/
def OnTable (table taken : List Card) : Prop := taken.Nodup ∧ taken ⊆ table

/-- The cards all have a value, and the values add up to `total`. -/
def AddsUp (total : Nat) (cards : List Card) : Prop :=
  (∀ card ∈ cards, (value card.rank).isSome) ∧
    (cards.map fun card => (value card.rank).getD 0).sum = total

/-- One or more cards of `rank`, and without `any-pairs` all that the table has. -/
def IsPair (rules : Rules) (table : List Card) (rank : Rank) (taken : List Card) : Prop :=
  taken ≠ [] ∧ (∀ card ∈ taken, card.rank = rank) ∧
    (rules.anyPairs = false → ∀ card ∈ table, card.rank = rank → card ∈ taken)

/-- One or more cards that, with `card`, add up to `total`. -/
def Makes (total : Nat) (card : Card) (group : List Card) : Prop :=
  group ≠ [] ∧ AddsUp total (card :: group)

/-- Two or more cards that add up to `total`. -/
def IsGroup (total : Nat) (group : List Card) : Prop := 2 ≤ group.length ∧ AddsUp total group

def IsMake (card : Card) (taken : List Card) : Prop := Makes 8 card taken ∨ Makes 10 card taken

/-- The catch falls into a group that makes 8 (or 10) and something more: 8s (or 10s) taken by
pairing, or under `groups` further groups of that same total, or both. -/
def IsMakeAndPair (rules : Rules) (table : List Card) (card : Card) (taken : List Card) : Prop :=
  ∃ (total : Nat) (rank : Rank) (group : List Card)
      (further : List (List Card)) (paired : List Card),
    (total = 8 ∧ rank = .eight ∨ total = 10 ∧ rank = .ten) ∧
    taken.Perm (group ++ further.flatten ++ paired) ∧
    Makes total card group ∧
    (∀ other ∈ further, rules.groups ∧ IsGroup total other) ∧
    (paired = [] ∨ IsPair rules table rank paired) ∧
    further.flatten ++ paired ≠ []

/-- Cards of the table, in one of the three shapes. -/
def IsCatch (rules : Rules) (table : List Card) (card : Card) (taken : List Card) : Prop :=
  OnTable table taken ∧
    (IsPair rules table card.rank taken ∨ IsMake card taken ∨ IsMakeAndPair rules table card taken)

end Spec.Snitchems
