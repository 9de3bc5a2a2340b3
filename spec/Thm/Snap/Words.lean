import Spec.Snap.State

/-! Matches, calls and seats, as the rulebook words them. Nothing here says how to find a match or
a verdict. `Thm.Snap.Verdicts` proves that the model finds exactly these. -/

namespace Spec.Snap

def State.stock (s : State) (seat : Nat) : List Card := (s.hand seat).stock

def State.pile (s : State) (seat : Nat) : List Card := (s.hand seat).pile

/-- The cards of the shared pile. -/
def State.sharedPile (s : State) : List Card := s.shared.map (·.2)

/-- The top card of a pile or pool has this rank. -/
abbrev OnTop (rank : Rank) (cards : List Card) : Prop := cards.head?.map (·.rank) = some rank

/-- A rank on top of two or more seats' piles, or that of the top two cards of the shared pile. -/
def PileMatch (s : State) (rank : Rank) : Prop :=
  if s.rules.sharePile then OnTop rank s.sharedPile ∧ OnTop rank s.sharedPile.tail
  else ∃ one other, one ≠ other ∧ OnTop rank (s.pile one) ∧ OnTop rank (s.pile other)

/-- A rank on top of a pile and of a pool. -/
def PoolMatch (s : State) (rank : Rank) : Prop :=
  (if s.rules.sharePile then OnTop rank s.sharedPile else ∃ seat, OnTop rank (s.pile seat))
    ∧ ∃ pool ∈ s.pools, OnTop rank pool

def MatchShows (s : State) : Prop := ∃ rank, PileMatch s rank ∨ PoolMatch s rank

/-- The seat's card is in a pile match of this rank. With a shared pile, the owners are those who
flipped the top two cards. -/
def Owns (s : State) (seat : Nat) (rank : Rank) : Prop :=
  PileMatch s rank ∧
    if s.rules.sharePile then seat ∈ (s.shared.take 2).map (·.1) else OnTop rank (s.pile seat)

/-- The seat that is some steps anticlockwise from the last flipper. -/
def State.back (s : State) (steps : Nat) : Nat :=
  (s.lastFlipper.getD s.dealer + s.players - steps) % s.players

/-- How many seats are passed going clockwise from `one` to `other`: none to its left neighbour, and
all the others to come round to itself. -/
def between (players one other : Nat) : Nat :=
  if one % players < other then other - one % players - 1 else other + players - one % players - 1

/-- How many seats come before this one, going clockwise from the last flipper's left; at the start,
from the dealer's. -/
def State.place (s : State) (seat : Nat) : Nat :=
  between s.players (s.lastFlipper.getD s.dealer) seat

/-- Of the ranks that a call `could` win, the first found going anticlockwise from the last flipper,
that seat included. A shared pile shows one rank only. -/
def Newest (s : State) (could : Rank → Prop) (rank : Rank) : Prop :=
  could rank ∧ (s.rules.sharePile = false →
    ∃ steps < s.players, OnTop rank (s.pile (s.back steps)) ∧
      ∀ fewer < steps, ∀ other, OnTop other (s.pile (s.back fewer)) → ¬could other)

/-- `snap` wins the newest pile match, or under `owners` the caller's own. `snap pool` wins the
newest pool match. An animal wins if it is another owner's in the caller's match. -/
def Wins (s : State) (call : Call) (rank : Rank) : Prop :=
  match call.word with
  | .snap => if s.rules.owners then Owns s call.seat rank else Newest s (PileMatch s) rank
  | .snapPool => Newest s (PoolMatch s) rank
  | .animal named => Owns s call.seat rank ∧ named ≠ call.seat ∧ Owns s named rank

/-- No match shows, or an owner in a match calls an animal that does not win it. -/
def IsWrong (s : State) (call : Call) : Prop :=
  ¬MatchShows s ∨
    ∃ named rank, call.word = .animal named ∧ Owns s call.seat rank ∧ ¬Wins s call rank

/-- The call wins nothing, and is not wrong. -/
def IsVoid (s : State) (call : Call) : Prop := (∀ rank, ¬Wins s call rank) ∧ ¬IsWrong s call

/-- The seat has a stock or a pile, or has flipped last onto a shared pile and a match shows. -/
def IsIn (s : State) (seat : Nat) : Prop :=
  s.stock seat ≠ [] ∨ s.pile seat ≠ [] ∨
    s.rules.sharePile ∧ s.lastFlipper = some seat ∧ MatchShows s

/-- The count of quiet flips has reached `k × (L + 1)`, for `k` seats in and `L` the least common
multiple of the numbers of cards that they hold. -/
def CountIsUp (s : State) : Prop :=
  ∃ (seats : List Nat) (least : Nat), seats.Nodup ∧ (∀ seat, seat ∈ seats ↔ IsIn s seat) ∧
    (∀ n, least ∣ n ↔ ∀ seat ∈ seats, (s.stock seat).length + (s.pile seat).length ∣ n) ∧
    seats.length * (least + 1) ≤ s.quiet

end Spec.Snap
