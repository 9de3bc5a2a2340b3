import Driver.Snap.Text

/-! Plays one game of Snap, and answers the questions asked at each position. -/

namespace Driver.Snap

open Lean Spec Spec.Snap

def zonesJson (zones : List (List Card)) : Json := toJson (zones.map cardsText)

def viewFields (view : View) : List (String × Json) := [
  ("piles", zonesJson view.piles),
  ("shared", cardsText (view.shared.map (·.2))),
  ("shared_by", toJson (view.shared.map (·.1))),
  ("pools", zonesJson view.pools),
  ("last_flipper", toJson view.lastFlipper),
  ("quiet_flips", toJson view.quiet),
  ("turn", toJson view.turn),
  ("outcome", toJson view.outcome)]

/-- Pile matches, then pool matches. Of a shared pile, only the top card is in a pool match. -/
def matchesJson (s : State) : Json :=
  let one (rank : Rank) (owners pools : List Nat) := Json.mkObj [
    ("rank", rankText rank), ("owners", toJson owners.mergeSort), ("pools", toJson pools)]
  let pile rank := one rank (s.owners rank) []
  let pool rank := one rank (if s.rules.sharePile then (s.owners rank).take 1 else s.owners rank)
    ((s.pools.zipIdx.filter (topIs rank ·.1)).map (·.2))
  toJson (s.pileMatches.eraseDups.map pile ++ s.poolMatches.eraseDups.map pool)

/-- The answer to one of the names in a step's `show`. -/
def shown (setup : Setup) (s : State) : String → Except String Json
  | "state" => return .mkObj (("stocks", zonesJson (s.hands.map (·.stock))) :: viewFields s.view)
  | "view" =>
    let view := s.view
    return .mkObj (
      ("stock_sizes", toJson view.stockSizes) :: ("dealer", toJson view.dealer) :: viewFields view)
  | "legal" => return toJson (s.legalActions.map setup.actionText)
  | "verdicts" =>
    return toJson ((s.legalActions.flatMap Action.calls).map (verdictText ∘ s.verdict))
  | "matches" => return matchesJson s
  | other => throw s!"cannot show {other}"

def answerStep (setup : Setup) (s : State) (step : Json) : Except String Json := do
  let mut reply ← ((← field? (List String) step "show").getD []).mapM fun name =>
    return (name, ← shown setup s name)
  if let some texts ← field? (List String) step "try" then
    reply := ("refusals", toJson ((← texts.mapM setup.readAction).map s.refusal)) :: reply
  if let some shouts ← field? (List Json) step "shouts" then
    let { actions, results } := s.judge (← shouts.mapM setup.readShout)
    reply := ("actions", toJson (actions.map setup.actionText))
      :: ("results", toJson (results.map resultText)) :: reply
  return .mkObj reply

/-- A `deck` may be any cards, repeats allowed. A `seed` stands for an order of the usual 52. -/
def readAnyDeal (request : Json) (players : Nat) : Except String (List Card × Nat) := do
  let (none, some deck) := (← field? String request "seed", ← field? String request "deck")
    | readDeal request players
  let dealer := (← field? Nat request "dealer").getD 0
  if deck.isEmpty then throw "the deck must hold a card"
  unless dealer < players do throw "the dealer must be a seat"
  return (← readCards deck, dealer)

def readStart (request : Json) : Except String (Setup × State) := do
  let players ← field Nat request "players"
  let setup ← ((← field? (List Json) request "variants").getD []).foldlM Setup.add {}
  unless 2 ≤ players do throw "Snap is for 2 or more"
  if setup.rules.animals && setup.animals.length < players then throw "every seat needs an animal"
  unless setup.rules.combine do throw "those variants do not combine"
  let (deck, dealer) ← readAnyDeal request players
  return (setup, deal setup.rules players dealer deck)

def answer (request : Json) : Except String Json := do
  let (setup, start) ← readStart request
  let mut s := start
  let mut replies := #[]
  for step in ← field (Array Json) request "steps" do
    replies := replies.push (← answerStep setup s step)
    if let some text ← field? String step "action" then
      match s.apply (← setup.readAction text) with
      | some next => s := next
      -- The reply stops short, so that the difference shows at this step.
      | none => break
  return .mkObj [("steps", .arr replies)]

end Driver.Snap
