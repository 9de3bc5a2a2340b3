import Driver.Snap.Text
import Spec.Host

/-! Plays one game of Snap through the host. tests/spec/host_play.py gives the keys. -/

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
  | .call call, atMs, touchMs => return ⟨age, .shout (shoutOf call atMs touchMs age)⟩
  | .tie _, _, _ => throw "a client sends no tie"

/-- Each answer as its seat and a result or a rule. Only the order for one seat has a meaning. -/
def answersJson (answers : List Answer) : Json :=
  let sent := answers.map fun
    | .judged call result => (call.seat, resultText result)
    | .refused action rule => (action.seats.headD 0, rule)
  toJson (sent.mergeSort (·.1 ≤ ·.1))

def answer (request : Json) : Except String Json := do
  let players ← field Nat request "players"
  let setup ← ((← field? (List Json) request "variants").getD []).foldlM Setup.add {}
  let timing ← readTiming (← field Json request "timing")
  let (deck, dealer) ← readDeal request players
  let mut pos : Position := { state := deal setup.rules players dealer deck, timing }
  let mut replies := #[]
  for step in ← field (Array Json) request "steps" do
    let schedule ← (← field (List Json) step "arrivals").mapM (readArrival setup)
    let mut soFar := host pos []
    let mut arrivals := #[]
    for count in [1:schedule.length + 1] do
      let now := host pos (schedule.take count)
      arrivals := arrivals.push <| Json.mkObj [
        ("answers", answersJson (now.answers.drop soFar.answers.length)),
        ("deadline", toJson now.deadline),
        ("actions", toJson (now.actions.map setup.actionText))]
      soFar := now
    replies := replies.push (.arr arrivals)
    pos := { pos with state := soFar.actions.foldl State.perform pos.state, grace := soFar.grace }
  return .mkObj [("steps", .arr replies)]

end Driver.Host
