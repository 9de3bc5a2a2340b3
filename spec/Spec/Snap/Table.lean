import Spec.Snap.State

/-! What can be read off the table: whose turn it is, what matches, what a call comes to, and
who has won. Nothing here moves a card. -/

namespace Spec.Snap

/-- Every seat, clockwise from the last flipper's left; at the start, from the dealer's. -/
def State.clockwise (s : State) : List Nat := seatsAfter s.players (s.lastFlipper.getD s.dealer)

def State.holds (s : State) (seat : Nat) : Bool := 0 < s.held seat

/-- The first seat holding cards to the left of whoever flipped last.

Rule: `snap.turn` -/
def State.nextFlipper (s : State) : Option Nat := s.clockwise.find? s.holds

/-! ## Matches -/

/-- The ranks that can make a pile match, each with its owner: the tops of the piles, going
anticlockwise from the last flipper, or the top two of the shared pile. So the newest is first.

Rule: `snap.newest`, `snap.one-pile` -/
def State.showing (s : State) : List (Nat × Rank) :=
  if s.rules.sharePile then (s.shared.take 2).map fun (seat, card) => (seat, card.rank)
  else s.clockwise.reverse.filterMap fun seat => (s.hand seat).pile.head?.map (seat, ·.rank)

/-- The ranks on top of the piles, newest first. -/
def State.tops (s : State) : List Rank :=
  (if s.rules.sharePile then s.showing.take 1 else s.showing).map (·.2)

/-- The seats whose cards show a rank. -/
def State.owners (s : State) (rank : Rank) : List Nat :=
  (s.showing.filter (·.2 == rank)).map (·.1)

def topIs (rank : Rank) (pool : List Card) : Bool := pool.head?.any (·.rank == rank)

/-- The ranks that two or more piles show, newest first.

Rule: `snap.match` -/
def State.pileMatches (s : State) : List Rank :=
  s.tops.filter fun rank => 2 ≤ (s.owners rank).length

/-- The ranks on top of a pile and of a pool, newest first. Pools do not match each other.

Rule: `snap.match` -/
def State.poolMatches (s : State) : List Rank :=
  s.tops.filter fun rank => s.pools.any (topIs rank)

def State.matchShows (s : State) : Bool := !(s.pileMatches ++ s.poolMatches).isEmpty

/-! ## Calls -/

/-- The words that may be called.

Rule: `snap.call`, `snap.animals` -/
def State.words (s : State) : List Word :=
  (if s.rules.animals then s.seats.map .animal else [.snap]) ++ [.snapPool]

/-- The animals by seat, unless others are named.

Rule: `snap.animals` -/
def animalNames (noises : Bool) : List String :=
  if noises then ["meow", "woof", "moo", "oink", "quack", "baa"]
  else ["cat", "dog", "cow", "pig", "duck", "sheep"]

/-- A call that wins nothing is void while a match shows, and wrong otherwise.

Rule: `snap.wrong`, `snap.void` -/
def State.miss (s : State) : Verdict := if s.matchShows then .void else .wrong

/-- The newest pile match that a seat has a card in.

Rule: `snap.owners` -/
def State.ownMatch (s : State) (seat : Nat) : Option Rank :=
  s.pileMatches.find? fun rank => seat ∈ s.owners rank

/-- `snap` wins every pile of the newest pile match that is open to the caller.

Rule: `snap.call`, `snap.newest`, `snap.owners` -/
def State.snapVerdict (s : State) (caller : Nat) : Verdict :=
  match if s.rules.owners then s.ownMatch caller else s.pileMatches.head? with
  | some rank => .wins { rank, piles := s.owners rank }
  | none => s.miss

/-- `snap pool` wins every pile and every pool of the newest pool match.

Rule: `snap.pool-call`, `snap.newest` -/
def State.poolVerdict (s : State) : Verdict :=
  match s.poolMatches.head? with
  | some rank => .wins { rank, piles := s.owners rank, pools := true }
  | none => s.miss

/-- An owner in a match wins the pile of another owner by naming it; any other animal is wrong.

Rule: `snap.animals` -/
def State.animalVerdict (s : State) (caller named : Nat) : Verdict :=
  match s.ownMatch caller with
  | some rank =>
    if named ≠ caller ∧ named ∈ s.owners rank then .wins { rank, piles := [named] } else .wrong
  | none => s.miss

def State.verdict (s : State) (call : Call) : Verdict :=
  match call.word with
  | .snap => s.snapVerdict call.seat
  | .snapPool => s.poolVerdict
  | .animal named => s.animalVerdict call.seat named

def Verdict.prize? : Verdict → Option Prize
  | .wins prize => some prize
  | _ => none

/-- The rank that a call wins, if it wins. -/
def Verdict.rank? (verdict : Verdict) : Option Rank := verdict.prize?.map (·.rank)

/-! ## The end -/

/-- A seat with no cards is out, except, with a shared pile, the last flipper while a match shows.

Rule: `snap.out`, `snap.one-pile` -/
def State.isIn (s : State) (seat : Nat) : Bool :=
  s.holds seat || (s.rules.sharePile && s.lastFlipper == some seat && s.matchShows)

def State.seatsIn (s : State) : List Nat := s.seats.filter s.isIn

/-- `k × (L + 1)`, for `k` seats in and `L` the least common multiple of the numbers they hold.

Rule: `snap.stalemate` -/
def State.quietLimit (s : State) : Nat :=
  s.seatsIn.length * ((s.seatsIn.map s.held).foldr Nat.lcm 1 + 1)

/-- The count of quiet flips has reached its limit. With a shared pile there is no stalemate.

Rule: `snap.stalemate`, `snap.one-pile` -/
def State.stalemate (s : State) : Bool := !s.rules.sharePile && s.quietLimit ≤ s.quiet

/-- The last seat in wins, even if pools remain. In a stalemate the seats with most cards win.

Rule: `snap.win`, `snap.stalemate` -/
def State.outcome (s : State) : Option Outcome :=
  let cards := s.hands.map Hand.size
  match s.seatsIn with
  | [] => some { winners := s.lastIn, reason := "snap.win", cards }
  | [seat] => some { winners := [seat], reason := "snap.win", cards }
  | _ => if s.stalemate then some { winners := mostCards cards, reason := "snap.stalemate", cards }
    else none

def State.over (s : State) : Bool := s.outcome.isSome

/-- The seat to flip, until the game is over.

Rule: `snap.turn` -/
def State.turn (s : State) : Option Nat := if s.over then none else s.nextFlipper

end Spec.Snap
