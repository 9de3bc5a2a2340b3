import Spec.Card

/-! What one card can take from the table. A *catch* is the table cards taken in one turn. -/

namespace Spec.Snitchems

/-- The variants in play. They combine freely, which makes eight rule sets. -/
structure Rules where
  anyPairs : Bool := false
  groups : Bool := false
  freeTrail : Bool := false
  deriving DecidableEq, Repr

/-- An ace counts 1, and 2 to 10 their number. J, Q and K have no value.

Rule: `snitchems.value` -/
def value : Rank → Option Nat
  | .ace => some 1 | .two => some 2 | .three => some 3 | .four => some 4 | .five => some 5
  | .six => some 6 | .seven => some 7 | .eight => some 8 | .nine => some 9 | .ten => some 10
  | .jack | .queen | .king => none

/-- The totals that can be made, each with the rank that is worth it. -/
def targets : List (Nat × Rank) := [(8, .eight), (10, .ten)]

def without (cards gone : List Card) : List Card := cards.filter (· ∉ gone)

/-- Every choice of some of `cards`, none and all included. -/
def choices : List Card → List (List Card)
  | [] => [[]]
  | card :: rest => choices rest ++ (choices rest).map (card :: ·)

/-- Every choice of some of `cards` that add up to `total`. -/
def sums (total : Nat) : List Card → List (List Card)
  | [] => if total = 0 then [[]] else []
  | card :: rest =>
    sums total rest ++
      match value card.rank with
      | some worth => if worth ≤ total then (sums (total - worth) rest).map (card :: ·) else []
      | none => []

/-- Pairing takes all the table's cards of a rank, or under `any-pairs` any non-empty choice.

Rule: `snitchems.pair`, `snitchems.any-pairs` -/
def pairings (rules : Rules) (table : List Card) (rank : Rank) : List (List Card) :=
  let ofRank := table.filter (·.rank = rank)
  (if rules.anyPairs then choices ofRank else [ofRank]).filter (· ≠ [])

/-- The groups of one or more table cards that, with `card`, add up to `total`. -/
def groupsMaking (total : Nat) (table : List Card) (card : Card) : List (List Card) :=
  match value card.rank with
  | some worth => if worth < total then sums (total - worth) table else []
  | none => []

/-- A card takes one group that, with it, adds up to 8 or to 10.

Rule: `snitchems.make` -/
def makings (table : List Card) (card : Card) : List (List Card) :=
  targets.flatMap fun (total, _) => groupsMaking total table card

/-- The cards of up to `most` separate groups that each add up to `total`. A lone card is no group.

Rule: `snitchems.groups` -/
def furtherGroups (total : Nat) : (most : Nat) → (table : List Card) → List (List Card)
  | 0, _ => [[]]
  | most + 1, table =>
    [] :: ((sums total table).filter (2 ≤ ·.length)).flatMap fun group =>
      (furtherGroups total most (without table group)).map (group ++ ·)

/-- A card that makes 8 may also take the table's 8s, and one that makes 10 its 10s. Only under
`groups` may it take further groups as well.

Rule: `snitchems.make-and-pair` -/
def makingsAndPairings (rules : Rules) (table : List Card) (card : Card) : List (List Card) :=
  targets.flatMap fun (total, rank) =>
    (groupsMaking total table card).flatMap fun group =>
      let most := if rules.groups then table.length else 0
      (furtherGroups total most (without table group)).flatMap fun further =>
        (([] :: pairings rules table rank).filter (further ++ · ≠ [])).map (group ++ further ++ ·)

/-- A turn uses one of the three ways, once. A catch may be listed twice, in any order.

Rule: `snitchems.one-capture` -/
def catches (rules : Rules) (table : List Card) (card : Card) : List (List Card) :=
  pairings rules table card.rank ++ makings table card ++ makingsAndPairings rules table card

/-- Whether `taken`, in any order, is one of `listed`. -/
def isAmong (taken : List Card) (listed : List (List Card)) : Bool := listed.any (·.isPerm taken)

def canCapture (rules : Rules) (table : List Card) (card : Card) : Bool :=
  catches rules table card ≠ []

/-- The id of the first way that allows a catch, if one does. -/
def wayOf (rules : Rules) (table : List Card) (card : Card) (taken : List Card) : Option String :=
  if isAmong taken (pairings rules table card.rank) then some "snitchems.pair"
  else if isAmong taken (makings table card) then some "snitchems.make"
  else if isAmong taken (makingsAndPairings rules table card) then some "snitchems.make-and-pair"
  else none

end Spec.Snitchems
