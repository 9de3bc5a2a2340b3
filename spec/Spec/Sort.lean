import Spec.Card

/-! Sorting, for zones and lists whose order means nothing. It is by insertion, which the kernel
can run in examples. -/

namespace Spec

def insertBy {α : Type} (le : α → α → Bool) (new : α) : List α → List α
  | [] => [new]
  | first :: rest => if le new first then new :: first :: rest else first :: insertBy le new rest

def sortBy {α : Type} (le : α → α → Bool) (items : List α) : List α := items.foldr (insertBy le) []

def sortCards (cards : List Card) : List Card := sortBy (·.index ≤ ·.index) cards

end Spec
