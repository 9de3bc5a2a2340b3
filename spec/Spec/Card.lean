import Spec.Examples

/-! The 52 cards. -/

namespace Spec

inductive Rank
  | ace | two | three | four | five | six | seven | eight | nine | ten | jack | queen | king
  deriving DecidableEq, Repr, Inhabited

inductive Suit
  | clubs | diamonds | hearts | spades
  deriving DecidableEq, Repr, Inhabited

structure Card where
  rank : Rank
  suit : Suit
  deriving DecidableEq, Repr, Inhabited

def Rank.all : List Rank :=
  [.ace, .two, .three, .four, .five, .six, .seven, .eight, .nine, .ten, .jack, .queen, .king]

def Suit.all : List Suit := [.clubs, .diamonds, .hearts, .spades]

/-- The sorted deck: by rank from the ace, then clubs, diamonds, hearts, spades. -/
def fullDeck : List Card := Rank.all.flatMap fun rank => Suit.all.map fun suit => ⟨rank, suit⟩

/-- A card's place in the sorted deck. -/
def Card.index (card : Card) : Nat := 4 * card.rank.ctorIdx + card.suit.ctorIdx

/-- Every card once, in any order. Every deck, stock and pile is listed top card first. -/
abbrev IsDeck (cards : List Card) : Prop := cards.Perm fullDeck

end Spec
