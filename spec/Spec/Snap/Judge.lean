import Spec.Snap.Game

/-! Who was first: the shouts made at one position become actions. -/

namespace Spec.Snap

structure Shout where
  call : Call
  atMs : Int
  /-- When the seat slapped or grabbed, if it did. -/
  touchMs : Option Int := none
  deriving DecidableEq

inductive Result
  | won | tied | wrong | late | void | repeated | refused
  deriving DecidableEq

/-- A shout that wins or is wrong on the position. -/
structure Claim extends Shout where
  /-- Its place among the shouts given. -/
  index : Nat
  /-- The rank that it wins on the position; `none` if it is wrong there. -/
  rank : Option Rank
  time : Int

/-- Step 1: a shout is refused, is void, or makes a claim. Where a touch is needed, a winning
shout is void without one, and has the time of the touch.

Rule: `snap.judge`, `snap.slap`, `snap.grab` -/
def State.hear (s : State) (shout : Shout) (index : Nat) : Except Result Claim :=
  if (s.refusal (.call shout.call)).isSome then .error .refused
  else match s.verdict shout.call with
    | .void => .error .void
    | .wrong => .ok { shout with index, rank := none, time := shout.atMs }
    | .wins prize =>
      match if s.rules.needTouch then shout.touchMs else some shout.atMs with
      | some time => .ok { shout with index, rank := some prize.rank, time }
      | none => .error .void

/-- Steps 2 and 3: each seat's earliest claim, sorted by time. The sort keeps the order of equals:
first the order given, then clockwise from the last flipper's left.

Rule: `snap.judge` -/
def State.queue (s : State) (claims : List Claim) : List Claim :=
  let heard := claims.mergeSort (·.atMs ≤ ·.atMs)
  let kept := s.clockwise.filterMap fun seat => heard.find? (·.call.seat == seat)
  kept.mergeSort (·.time ≤ ·.time)

/-- A claim is not late: its call is still allowed, with the same verdict and rank.

Rule: `snap.judge` -/
def State.stands (s : State) (claim : Claim) : Bool :=
  let verdict := s.verdict claim.call
  (s.refusal (.call claim.call)).isNone && verdict != .void && verdict.rank? == claim.rank

/-- A later claim ties with a winning one if it still wins the same rank, and is close enough.

Rule: `snap.judge`, `snap.tie` -/
def State.tiesWith (s : State) (first later : Claim) : Bool :=
  first.rank.isSome && later.rank == first.rank && s.stands later
    && s.rules.tie.any fun within : Nat => later.time ≤ first.time + within

/-- Step 4: the claims are taken in order. Each action comes with the claims that made it.

Rule: `snap.judge` -/
def State.settle (s : State) : List Claim → List (Action × List Claim)
  | [] => []
  | claim :: later =>
    if s.stands claim then
      let group := claim :: later.filter (s.tiesWith claim)
      let action := if group.length = 1 then .call claim.call else .tie (group.map (·.call))
      (action, group) :: (s.perform action).settle (later.filter (!s.tiesWith claim ·))
    else s.settle later
termination_by claims => claims.length
decreasing_by
  · simpa using Nat.lt_succ_of_le (Nat.le_trans (List.length_filter_le ..) (by simp))
  · simp

/-- What became of a claim, given the queue and how it was settled.

Rule: `snap.judge` -/
def Claim.result (claim : Claim) (queue : List Claim) (settled : List (Action × List Claim)) :
    Result :=
  let among (claims : List Claim) := claims.any (·.index == claim.index)
  match settled.find? (among ·.2) with
  | some (action, _) => if action.isTie then .tied else if claim.rank.isSome then .won else .wrong
  | none => if among queue then .late else .repeated

structure Judgement where
  /-- To be applied in order. -/
  actions : List Action
  /-- One for each shout, in the order given. -/
  results : List Result

/-- The four steps together.

Rule: `snap.judge` -/
def State.judge (s : State) (shouts : List Shout) : Judgement :=
  let heard := shouts.mapIdx fun index shout => s.hear shout index
  let queue := s.queue (heard.filterMap Except.toOption)
  let settled := s.settle queue
  { actions := settled.map (·.1)
    results := heard.map fun
      | .ok claim => claim.result queue settled
      | .error result => result }

end Spec.Snap
