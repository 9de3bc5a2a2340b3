import Driver.Wire
import Spec.Snitchems.View

/-! Answers a request about one game of Snitch'ems. vectors/snitchems.md gives the keys. -/

namespace Driver.Snitchems

open Lean Spec Spec.Snitchems

def readRules (names : List String) : Except String Rules :=
  names.foldlM (init := {}) fun rules name =>
    match name with
    | "any-pairs" => pure { rules with anyPairs := true }
    | "groups" => pure { rules with groups := true }
    | "free-trail" => pure { rules with freeTrail := true }
    | other => throw s!"no such variant: {other}"

/-- A play, or `none` for the one action of Snap that requests use as another game's. -/
def readAction (text : String) : Except String (Option Play) := do
  match text.splitOn ": " with
  | [seat, rest] =>
    let seat ← readSeat seat
    match rest.splitOn " " with
    | ["flip"] => return none
    | [card, "trails"] => return some ⟨seat, ← readCard card, []⟩
    | card :: "takes" :: taken => return some ⟨seat, ← readCard card, ← taken.mapM readCard⟩
    | _ => throw s!"not an action: {text}"
  | _ => throw s!"not an action: {text}"

def playText (play : Play) : String :=
  s!"{play.seat}: {cardText play.card} " ++
    if play.taken.isEmpty then "trails" else "takes " ++ cardsText play.taken

def zone (cards : List Card) : String := cardsText (sortCards cards)

def refusal (state : State) : Option Play → Option Refusal
  | some play => whyIllegal state play
  | none => sharedRefusal state.over false state.players []

def ruleOf (state : State) (play : Play) : String :=
  (wayOf state.rules state.table play.card play.taken).getD "snitchems.trail"

def stateJson (state : State) : Json := .mkObj [
  ("dealer", state.dealer),
  ("turn", if state.over then .null else state.turn),
  ("hands", toJson (state.hands.map zone)),
  ("table", zone state.table),
  ("stock", cardsText state.stock),
  ("captured", toJson (state.captured.map zone)),
  ("last_capturer", toJson state.lastCapturer)]

def viewJson (view : View) : Json := .mkObj [
  ("seat", toJson view.seat),
  ("players", view.players),
  ("dealer", view.dealer),
  ("turn", toJson view.turn),
  ("hand", cardsText view.hand),
  ("hand_sizes", toJson view.handSizes),
  ("stock_size", view.stockSize),
  ("table", cardsText view.table),
  ("captured", toJson (view.captured.map cardsText)),
  ("last_capturer", toJson view.lastCapturer),
  ("trails", toJson <| view.trails.map fun trail =>
    Json.arr #[trail.seat, cardText trail.card, cardsText trail.table])]

/-- The answers to one step's questions, and the position after its action. -/
def answerStep (state : State) (step : Json) : Except String (Json × State) := do
  let legal := legalActions state
  let mut reply := [("legal", toJson (legal.map playText)), ("outcome", toJson (outcome state))]
  if (← field? Bool step "state") == some true then
    reply := ("state", stateJson state) :: reply
  if let some tries ← field? (List String) step "try" then
    reply := ("refusals", toJson ((← tries.mapM readAction).map (refusal state))) :: reply
  if let some seats ← field? (List (Option Nat)) step "views" then
    reply := ("views", toJson (seats.map (viewJson <| view state ·))) :: reply
  if let some seed ← field? String step "rematch" then
    reply := ("rematch", stateJson (rematch state (shuffle seed state.players).1)) :: reply
  let some text ← field? String step "action" | return (.mkObj reply, state)
  let some play ← readAction text | throw s!"not a play: {text}"
  match apply state play with
  | .error rule =>
    -- The reply differs from that of an implementation that accepted it, and says where.
    return (.mkObj (("rule", .mkObj [("refused", rule)]) :: reply), state)
  | .ok after => return (.mkObj (("rule", ruleOf state play) :: reply), after)

def readStart (request : Json) : Except String State := do
  let players ← field Nat request "players"
  unless 2 ≤ players ∧ players ≤ 4 do throw "Snitch'ems is for two to four players"
  let rules ← readRules ((← field? (List String) request "variants").getD [])
  let (deck, dealer) ← readDeal request players
  return deal rules players dealer deck

/-- For each `[hand, table]` of the request's `tables`, what each card of the hand may take, with
repeats. A catch is a number with a bit for each card, so 0 is a trail. -/
def answerTables (request : Json) : Except String Json := do
  let rules ← readRules (← field (List String) request "variants")
  let bits (cards : List Card) : UInt64 :=
    cards.foldl (fun bits card => bits ||| (1 : UInt64) <<< card.index.toUInt64) 0
  toJson <$> (← field (Array (String × String)) request "tables").mapM fun (hand, table) => do
    let (hand, table) := (← readCards hand, ← readCards table)
    return hand.map fun card =>
      let found := catches rules table card
      (if mayTrail rules table hand card then [] :: found else found).map (UInt64.toNat ∘ bits)

def answer (request : Json) : Except String Json := do
  let mut state ← readStart request
  let mut replies := #[]
  for step in ← field (Array Json) request "steps" do
    let (reply, after) ← answerStep state step
    replies := replies.push reply
    state := after
  return .mkObj [("steps", .arr replies)]

end Driver.Snitchems
