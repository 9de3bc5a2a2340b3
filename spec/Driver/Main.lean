import Driver.Host
import Driver.Walk

/-! The model as a program: for each line of JSON that it reads, it writes one, or for a `walk` one
for each state. -/

open Lean Driver

/-- A request without a game asks only for the shuffle. -/
def answerShuffle (request : Json) : Except String Json := do
  let (deck, dealer) ← readDeal request (← field Nat request "players")
  return .mkObj [("deck", cardsText deck), ("dealer", dealer)]

def respond (line : String) : IO Unit := do
  let request ← IO.ofExcept (Json.parse line)
  let has key := (request.getObjVal? key).isOk
  let write (reply : Except String Json) := do IO.println (← IO.ofExcept reply).compress
  match ← IO.ofExcept (field? String request "game") with
  | none => write (answerShuffle request)
  | some "snap" =>
    if has "walk" then Snap.walk request
    else write (if has "timing" then Host.answer request else Snap.answer request)
  | some "snitchems" =>
    if has "walk" then Snitchems.walk request
    else write (if has "tables" then Snitchems.answerTables request else Snitchems.answer request)
  | some other => throw (.userError s!"no such game: {other}")

def main : IO Unit := do
  repeat
    let line ← (← IO.getStdin).getLine
    if line.isEmpty then break
    try respond line
    catch cause => IO.println (Json.mkObj [("error", toString cause)]).compress
    (← IO.getStdout).flush
