import Spec.Snap.Table

/-! How the cards move. Nothing here checks that a move is allowed. -/

namespace Spec.Snap

/-- The cards go round one at a time from the dealer's left; a seat's first is its top card.

Rule: `snap.deal` -/
def deal (rules : Rules) (players : Nat) (dealer : Nat) (deck : List Card) : State :=
  let stock seat := (deck.zipIdx.filter fun (_, i) => (dealer + 1 + i) % players == seat).map (·.1)
  { rules, dealer, hands := (List.range players).map fun seat => { stock := stock seat } }

/-! ## Flipping -/

/-- With an empty stock, the pile is turned over as the new stock.

Rule: `snap.recycle` -/
def Hand.recycle (hand : Hand) : Hand :=
  if hand.stock.isEmpty then { stock := hand.pile.reverse } else hand

/-- The top of the stock goes face up on the pile.

Rule: `snap.flip` -/
def Hand.flip (hand : Hand) : Hand :=
  let { stock, pile } := hand.recycle
  { stock := stock.drop 1, pile := stock.take 1 ++ pile }

/-- A seat's next card goes on its own pile, or on the shared one.

Rule: `snap.flip`, `snap.one-pile` -/
def State.turnUp (s : State) (seat : Nat) : State :=
  let hand := s.hand seat
  if s.rules.sharePile then
    { s.setHand seat { hand with stock := hand.stock.drop 1 } with
      shared := (hand.stock.take 1).map (seat, ·) ++ s.shared }
  else s.setHand seat hand.flip

/-- A flip is counted unless it leaves a match showing. If it leaves nobody in, the flipper wins.

Rule: `snap.flip`, `snap.stalemate`, `snap.one-pile` -/
def State.flip (s : State) (seat : Nat) : State :=
  let t := { s.turnUp seat with lastFlipper := some seat, lastIn := [seat] }
  { t with quiet := if t.matchShows then 0 else s.quiet + 1 }

/-- The next seat flips, whether or not the game is over. -/
def State.flipNext (s : State) : State := (s.nextFlipper.map s.flip).getD s

def State.flips (s : State) (count : Nat) : State := count.repeat flipNext s

/-! ## Calling -/

def Prize.takesPool (prize : Prize) (pool : List Card) : Bool :=
  prize.pools && topIs prize.rank pool

/-- The cards of a prize: pools first, oldest first, then piles in seat order, each turned over.

Rule: `snap.collect` -/
def State.winnings (s : State) (prize : Prize) : List Card :=
  let piles := s.hands.mapIdx fun seat hand => if seat ∈ prize.piles then hand.pile else []
  (s.pools.filter prize.takesPool ++ piles ++ [s.shared.map (·.2)]).flatMap List.reverse

/-- The table with a prize taken off it. -/
def State.without (s : State) (prize : Prize) : State :=
  { s with
    hands := s.hands.mapIdx fun seat hand =>
      if seat ∈ prize.piles then { hand with pile := [] } else hand
    shared := []
    pools := s.pools.filter (!prize.takesPool ·)
    quiet := 0 }

def State.putUnder (s : State) (seat : Nat) (cards : List Card) : State :=
  s.setHand seat { s.hand seat with stock := (s.hand seat).stock ++ cards }

/-- What is won goes under the winner's stock.

Rule: `snap.collect` -/
def State.collect (s : State) (winner : Nat) (prize : Prize) : State :=
  (s.without prize).putUnder winner (s.winnings prize)

/-- After a wrong call the caller's pile becomes a new pool. With no pile it costs nothing.

Rule: `snap.wrong` -/
def State.forfeitPile (s : State) (caller : Nat) : State :=
  let hand := s.hand caller
  if hand.pile.isEmpty then s
  else
    { s.setHand caller { hand with pile := [] } with pools := s.pools ++ [hand.pile], quiet := 0 }

/-- Who is paid for a wrong call: the last flipper, or else the first seat in on the caller's left.

Rule: `snap.one-pile` -/
def State.payee (s : State) (caller : Nat) : Option Nat :=
  (s.lastFlipper.toList ++ seatsAfter s.players caller).find? fun seat =>
    seat != caller && s.isIn seat

/-- With a shared pile, a wrong call sends the top of the caller's stock under the payee's.

Rule: `snap.one-pile` -/
def State.forfeitCard (s : State) (caller : Nat) : State :=
  let hand := s.hand caller
  match s.payee caller with
  | some payee =>
    let t := s.setHand caller { hand with stock := hand.stock.drop 1 }
    { t.putUnder payee (hand.stock.take 1) with quiet := 0 }
  | none => s

/-- A call wins, is paid for, or moves nothing.

Rule: `snap.call`, `snap.wrong`, `snap.void` -/
def State.call (s : State) (call : Call) : State :=
  match s.verdict call with
  | .wins prize => s.collect call.seat prize
  | .wrong => if s.rules.sharePile then s.forfeitCard call.seat else s.forfeitPile call.seat
  | .void => s

/-- All that the calls would have won becomes one new pool, with the card that a winner would have
turned up first at its bottom. If that leaves nobody in, the seats that were in draw.

Rule: `snap.tie` -/
def State.tie (s : State) (calls : List Call) : State :=
  match calls.filterMap fun call => (s.verdict call).prize? with
  | [] => s
  | prizes@(first :: _) =>
    let all := { first with piles := prizes.flatMap (·.piles), pools := prizes.any (·.pools) }
    let t := s.without all
    { t with pools := t.pools ++ [(s.winnings all).reverse], lastIn := s.seatsIn }

def State.perform (s : State) : Action → State
  | .flip seat => s.flip seat
  | .call call => s.call call
  | .tie calls => s.tie calls

end Spec.Snap
