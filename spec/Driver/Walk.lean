import Driver.Snap
import Driver.Snitchems

/-! Every state that can be reached from a deal. tests/spec/exhaustive.py gives the keys. -/

namespace Driver

open Lean Spec

/-- Writes a line for each state, nearest first, and then `null`. `look` gives what to say of a
state, and the states that follow it. Those with the same `key` are one, and have one number. -/
def walk {State : Type} (start : State) (key : State → String)
    (look : State → Except String (List (String × Json) × List State)) : IO Unit := do
  let output ← IO.getStdout
  let mut states := #[start]
  let mut numbers : Std.HashMap String Nat := {(key start, 0)}
  let mut done := 0
  repeat
    let some state := states[done]? | break
    let (seen, following) ← IO.ofExcept (look state)
    let mut next := #[]
    for after in following do
      let (known, more) := numbers.getThenInsertIfNew? (key after) states.size
      numbers := more
      next := next.push (known.getD states.size)
      if known.isNone then states := states.push after
    output.putStrLn (Json.mkObj (("next", toJson next) :: seen)).compress
    done := done + 1
  output.putStrLn "null"

/-- Tries the same actions at every state. -/
def Snap.walk (request : Json) : IO Unit := do
  let (setup, start) ← IO.ofExcept (Snap.readStart request)
  let actions ← IO.ofExcept do (← field (List String) request "walk").mapM setup.readAction
  let key (s : Snap.State) :=
    let zones := s.hands.flatMap (fun hand => [hand.stock, hand.pile]) ++ [s.shared.map (·.2)]
    s!"{(zones ++ s.pools).map cardsText} {s.shared.map (·.1)} {s.lastFlipper} {s.quiet} " ++
      toString (s.outcome.map (·.winners))
  Driver.walk start key fun s => do
    let refusals := actions.map s.refusal
    let seen ← ["state", "legal", "verdicts", "matches"].mapM fun name =>
      return (name, ← Snap.shown setup s name)
    return (("refusals", toJson refusals) :: seen,
      (actions.zip refusals).filterMap fun (action, refusal) =>
        if refusal.isNone then s.perform action else none)

/-- Makes every legal play. States that differ only in the captured piles and trails are one. -/
def Snitchems.walk (request : Json) : IO Unit := do
  let start ← IO.ofExcept (Snitchems.readStart request)
  let key (state : Snitchems.State) :=
    s!"{(state.table :: state.hands).map Snitchems.zone} {state.stock.length} {state.lastCapturer}"
  Driver.walk start key fun state => do
    let plays := Snitchems.legalActions state
    let following ← plays.mapM (Snitchems.apply state)
    let steps := (plays.zip following).map fun (play, after) => Json.mkObj [
      ("action", Snitchems.playText play),
      ("rule", Snitchems.ruleOf state play),
      ("state", Snitchems.stateJson after),
      ("outcome", toJson (Snitchems.outcome after))]
    return ([("plays", toJson steps)], following)

end Driver
