import Driver.Wire
import Spec.Snap.Judge

/-! Snap's variants, words, actions and shouts, as requests and replies spell them. -/

namespace Driver.Snap

open Lean Spec Spec.Snap

/-- The rules, and the animals by seat. -/
structure Setup where
  rules : Rules := {}
  animals : List String := animalNames false

/-- Adds a variant: a name, or an object with a `name` and options. -/
def Setup.add (setup : Setup) (variant : Json) : Except String Setup := do
  let variant := if let .str _ := variant then .mkObj [("name", variant)] else variant
  let rules := setup.rules
  match ← field String variant "name" with
  | "one-pile" => return { setup with rules.onePile := true }
  | "slap" => return { setup with rules.slap := true }
  | "grab" => return { setup with rules.grab := true }
  | "owners" => return { setup with rules.owners := true }
  | "tie" => return { setup with rules.tie := some ((← field? Nat variant "within_ms").getD 0) }
  | "animals" =>
    let usual := animalNames ((← field? Bool variant "noises").getD false)
    let animals := (← field? (List String) variant "names").getD usual
    return { rules := { rules with animals := true }, animals }
  | other => throw s!"no such variant: {other}"

/-- Any other text is read as the animal of no seat, for the rules to refuse. -/
def Setup.readWord (setup : Setup) : String → Word
  | "snap" => .snap
  | "snap pool" => .snapPool
  | name => .animal (setup.animals.idxOf name)

def Setup.readCall (setup : Setup) (text : String) : Except String Call := do
  let [seat, said] := text.splitOn ": " | throw s!"not an action: {text}"
  return { seat := ← readSeat seat, word := setup.readWord (said.dropPrefix "calls ").copy }

def Setup.readAction (setup : Setup) (text : String) : Except String Action := do
  if let some seat := text.dropSuffix? ": flip" then return .flip (← readSeat seat.copy)
  if let some calls := text.dropPrefix? "tie " then
    return .tie (← (calls.copy.splitOn ", ").mapM setup.readCall)
  return .call (← setup.readCall text)

def Setup.readShout (setup : Setup) (shout : Json) : Except String Shout := do
  let word := setup.readWord (← field String shout "word")
  return {
    call := { seat := ← field Nat shout "seat", word }
    atMs := ← field Int shout "at_ms"
    touchMs := ← field? Int shout "touch_ms" }

def Setup.callText (setup : Setup) (call : Call) : String :=
  toString call.seat ++ match call.word with
    | .snap => ": snap"
    | .snapPool => ": snap pool"
    | .animal seat => ": calls " ++ setup.animals[seat]!

def Setup.actionText (setup : Setup) : Action → String
  | .flip seat => s!"{seat}: flip"
  | .call call => setup.callText call
  | .tie calls =>
    "tie " ++ ", ".intercalate ((calls.mergeSort (·.seat ≤ ·.seat)).map setup.callText)

def verdictText : Verdict → String
  | .wins prize => "wins " ++ rankText prize.rank
  | .wrong => "wrong"
  | .void => "void"

def resultText : Result → String
  | .won => "won"
  | .tied => "tied"
  | .wrong => "wrong"
  | .late => "late"
  | .void => "void"
  | .repeated => "repeated"
  | .refused => "refused"

end Driver.Snap
