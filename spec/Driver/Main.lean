import Driver.Host
import Driver.Snap
import Driver.Snitchems

/-! The model as a program: for each line of JSON that it reads, it writes one. -/

open Lean Driver

/-- A request without a game asks only for the shuffle. -/
def answerShuffle (request : Json) : Except String Json := do
  let (deck, dealer) ← readDeal request (← field Nat request "players")
  return .mkObj [("deck", cardsText deck), ("dealer", dealer)]

def answer (line : String) : Except String Json := do
  let request ← Json.parse line
  match ← field? String request "game" with
  | none => answerShuffle request
  | some "snap" =>
    if (request.getObjVal? "timing").isOk then Host.answer request else Snap.answer request
  | some "snitchems" => Snitchems.answer request
  | some other => throw s!"no such game: {other}"

def main : IO Unit := do
  let input ← IO.getStdin
  let output ← IO.getStdout
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    let reply := match answer line with
      | .ok reply => reply
      | .error cause => .mkObj [("error", cause)]
    output.putStrLn reply.compress
    output.flush
