import Lean.Data.Json
import Spec.Game
import Spec.Shuffle

/-! The parts of requests and replies that both games share. -/

namespace Driver

open Lean Spec

def rankTexts := #["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]

def cardTexts : Array String := rankTexts.flatMap fun rank => #["C", "D", "H", "S"].map (rank ++ ·)

def rankText (rank : Rank) : String := rankTexts[rank.ctorIdx]!

def cardText (card : Card) : String := cardTexts[card.index]!

/-- A zone is one text: its cards in order, with spaces between. -/
def cardsText : List Card → String
  | [] => ""
  | first :: rest => rest.foldl (fun text card => text.push ' ' ++ cardText card) (cardText first)

def cardsByText : Std.HashMap String Card :=
  .ofList (fullDeck.map fun card => (cardText card, card))

def readCard (text : String) : Except String Card :=
  match cardsByText[text]? with
  | some card => pure card
  | none => throw s!"not a card: {text}"

def readCards (text : String) : Except String (List Card) :=
  if text.isEmpty then pure [] else (text.splitOn " ").mapM readCard

def readSeat (text : String) : Except String Nat :=
  match text.toNat? with
  | some seat => pure seat
  | none => throw s!"not a seat: {text}"

/-- The value of a key that must be there. -/
def field (α : Type) [FromJson α] (object : Json) (key : String) : Except String α :=
  (object.getObjVal? key >>= fromJson?).mapError fun cause => s!"{key}: {cause}"

/-- The value of a key that may be missing or null. -/
def field? (α : Type) [FromJson α] (object : Json) (key : String) : Except String (Option α) :=
  (object.getObjValAs? (Option α) key).mapError fun cause => s!"{key}: {cause}"

/-- The deck and the dealer that `object` gives, by `deck` or `seed`, and perhaps `dealer`. -/
def readDeal (object : Json) (players : Nat) : Except String (List Card × Nat) := do
  let (deck, drawn) ← match ← field? String object "seed", ← field? String object "deck" with
    | some seed, none => pure (shuffle seed players)
    | none, some deck => pure (← readCards deck, 0)
    | _, _ => throw "give exactly one of seed and deck"
  let dealer := (← field? Nat object "dealer").getD drawn
  unless deck.isPerm fullDeck do throw "the deck must hold every card once"
  unless dealer < players do throw "the dealer must be a seat"
  return (deck, dealer)

instance : ToJson Outcome where
  toJson outcome := .mkObj [
    ("winners", toJson outcome.winners),
    ("reason", toJson outcome.reason),
    ("cards", toJson outcome.cards)]

end Driver
