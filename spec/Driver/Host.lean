import Driver.Snap.Text
import Spec.Host.Answers

/-! Plays one game of Snap through the host's window. tests/spec/host_play.py gives the keys. -/

namespace Driver.Host

open Lean Spec Spec.Snap Spec.Host Driver.Snap

def readTiming (timing : Json) : Except String Timing :=
  return {
    windowMs := ← field Nat timing "window_ms"
    reactMs := ← field Nat timing "react_ms"
    turnMs := ← field? Nat timing "turn_ms" }

def readArrival (setup : Setup) (arrival : Json) : Except String Arrival := do
  let age ← field Nat arrival "age"
  let some text ← field? String arrival "action" | return ⟨age, .tick⟩
  match ← setup.readAction text, ← field? Int arrival "at_ms", ← field? Int arrival "touch_ms" with
  | .flip seat, _, _ => return ⟨age, .flip seat⟩
  | .call call, some atMs, touchMs => return ⟨age, .shout { call, atMs, touchMs }⟩
  | .call call, none, touchMs => return ⟨age, .shout (untimed call touchMs age)⟩
  | .tie _, _, _ => throw "a client sends no tie"

/-- Each answer as its seat and a result or a rule. Only the order for one seat has a meaning. -/
def answersJson (answers : List Answer) : Json :=
  let sent := answers.map fun
    | .judged call result => (call.seat, resultText result)
    | .refusedCall call rule => (call.seat, rule)
    | .refusedFlip seat rule => (seat, rule)
  toJson (sent.mergeSort (·.1 ≤ ·.1))

def answerRace (table : Table) (arrivals : List Arrival) : List (String × Json) := Id.run do
  let mut race := Race.idle
  let mut replies := #[]
  for arrival in arrivals do
    let answers := table.answersOnStep race arrival
    race := table.step race arrival
    replies := replies.push <| Json.mkObj [
      ("answers", answersJson answers),
      ("deadline", toJson (table.deadline race)),
      ("passed", race matches .flipped | .judged _)]
  return [("arrivals", .arr replies), ("answers", answersJson (table.answersOnRun race []))]

def answer (request : Json) : Except String Json := do
  let players ← field Nat request "players"
  let setup ← ((← field? (List Json) request "variants").getD []).foldlM Setup.add {}
  let timing ← readTiming (← field Json request "timing")
  let (deck, dealer) ← readDeal request players
  let mut state := deal setup.rules players dealer deck
  let mut replies := #[]
  for step in ← field (Array Json) request "steps" do
    let arrivals ← (← field (List Json) step "arrivals").mapM (readArrival setup)
    let taken := actions timing state arrivals
    let reply := answerRace (snapTable timing state) arrivals
    replies := replies.push (.mkObj (("actions", toJson (taken.map setup.actionText)) :: reply))
    state := taken.foldl State.perform state
  return .mkObj [("steps", .arr replies)]

end Driver.Host
