import Spec.Snap.Judge
import Thm.Snap.Words

/-! Which shouts count and which comes first, as the rulebook words it. Nothing here sorts them.
`Thm.Snap.First` proves that the model judges by these. -/

namespace Spec.Snap

/-- The shout is neither refused nor void. Under `slap` or `grab`, a winning shout with no touch is
void. -/
def Heard (s : State) (shout : Shout) : Prop :=
  s.refusal (.call shout.call) = none ∧
    (IsWrong s shout.call ∨ ¬IsVoid s shout.call ∧ (s.rules.needTouch → shout.touchMs.isSome))

/-- The shout at this place in the list is heard, and is its seat's earliest that is; of equals, the
first given. -/
def Counts (s : State) (shouts : List Shout) (place : Nat) (shout : Shout) : Prop :=
  shouts[place]? = some shout ∧ Heard s shout ∧
    ∀ elsewhere other, shouts[elsewhere]? = some other → other.call.seat = shout.call.seat →
      Heard s other → shout.atMs < other.atMs ∨ shout.atMs = other.atMs ∧ place ≤ elsewhere

/-- When the shout was made; under `slap` or `grab`, for a winning shout, when the seat touched. -/
def State.timeOf (s : State) (shout : Shout) : Int :=
  match s.verdict shout.call, s.rules.needTouch, shout.touchMs with
  | .wins _, true, some touch => touch
  | _, _, _ => shout.atMs

/-- One shout is earlier than another. Equal times go clockwise from the last flipper's left. -/
def Before (s : State) (one other : Shout) : Prop :=
  s.timeOf one < s.timeOf other ∨
    s.timeOf one = s.timeOf other ∧ s.place one.call.seat < s.place other.call.seat

/-- The shout counts, and comes before every other that does. -/
def IsFirst (s : State) (shouts : List Shout) (place : Nat) (shout : Shout) : Prop :=
  Counts s shouts place shout ∧
    ∀ elsewhere other, Counts s shouts elsewhere other → other ≠ shout → Before s shout other

/-- At `t` the call is still allowed, with the verdict and the rank that it had at `s`. -/
def StillStands (s t : State) (call : Call) : Prop :=
  t.refusal (.call call) = none ∧
    (IsWrong s call ∧ IsWrong t call ∨ ∃ rank, Wins s call rank ∧ Wins t call rank)

/-- Under `tie`, another shout that counts, comes later, wins the same rank and is close enough. -/
def Rivals (s : State) (shouts : List Shout) (first other : Shout) : Prop :=
  (∃ place, Counts s shouts place other) ∧ Before s first other ∧
    (∃ rank, Wins s first.call rank ∧ Wins s other.call rank) ∧
    ∃ within : Nat, s.rules.tie = some within ∧ s.timeOf other ≤ s.timeOf first + within

/-- A shout becomes this action and gets this result. Alone it is a call, and has won or is wrong.
With others that `join` it, it is a tie of just those calls. -/
def TakesEffect (s : State) (shout : Shout) (join : Shout → Prop) (action : Action)
    (result : Result) : Prop :=
  ((∀ other, ¬join other) → action = .call shout.call ∧
      (IsWrong s shout.call → result = .wrong) ∧ (¬IsWrong s shout.call → result = .won)) ∧
    ((∃ other, join other) → action.isTie ∧ result = .tied ∧
      ∀ call, call ∈ action.calls ↔ call = shout.call ∨ ∃ other, join other ∧ other.call = call)

/-- Who was first, in the model or in a wrong one. -/
abbrev Judge := State → List Shout → Judgement

end Spec.Snap
