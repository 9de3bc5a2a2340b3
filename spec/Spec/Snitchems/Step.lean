import Spec.Snitchems.Legal

/-! What a play does, and how the game ends. -/

namespace Spec.Snitchems

/-- The card leaves the hand, and the turn passes to the left. -/
def playCard (state : State) (play : Play) : State :=
  { state with
    hands := state.hands.modify play.seat (·.erase play.card)
    turn := leftOf state.players play.seat }

/-- The card is left on the table.

Rule: `snitchems.trail` -/
def trail (state : State) (play : Play) : State :=
  { state with
    table := play.card :: state.table
    trails := state.trails ++ [⟨play.seat, play.card, state.table⟩] }

/-- The card and its catch go to the player's captured pile. -/
def capture (state : State) (play : Play) : State :=
  { state with
    table := without state.table play.taken
    captured := state.captured.modify play.seat (play.card :: play.taken ++ ·)
    lastCapturer := some play.seat }

/-- Each seat gets three more cards, and the table none.

Rule: `snitchems.redeal` -/
def redeal (state : State) : State :=
  { state with
    hands := dealHands state.players state.dealer state.stock
    stock := state.stock.drop (3 * state.players) }

/-- Whoever captured last takes what is left on the table. That somebody has captured is a theorem.

Rule: `snitchems.last-capture` -/
def sweep (state : State) : State :=
  match state.lastCapturer with
  | some seat =>
    { state with table := [], captured := state.captured.modify seat (state.table ++ ·) }
  | none => state

/-- When all hands are empty there is another deal, or with no stock left the last sweep. -/
def endTurn (state : State) : State :=
  if state.hands.all (·.isEmpty) then
    { (if state.stock.isEmpty then sweep state else redeal state) with trails := [] }
  else state

/-- The position after a play, which is not checked. -/
def next (state : State) (play : Play) : State :=
  endTurn ((if play.taken = [] then trail else capture) (playCard state play) play)

def apply (state : State) (play : Play) : Except Refusal State :=
  match whyIllegal state play with
  | some refusal => .error refusal
  | none => .ok (next state play)

/-- Most cards wins, and equal most is a draw.

Rule: `snitchems.win` -/
def outcome (state : State) : Option Outcome :=
  let cards := state.captured.map List.length
  if state.over then some ⟨mostCards cards, "snitchems.win", cards⟩ else none

/-- The state arises after so many accepted plays, from some deal: of any deck, under any rules, by
any dealer, for two to four players. -/
inductive Reachable : (turns : Nat) → State → Prop
  | deal (rules : Rules) {players dealer : Nat} {deck : List Card} :
    2 ≤ players → players ≤ 4 → dealer < players → IsDeck deck →
    Reachable 0 (deal rules players dealer deck)
  | play {turns : Nat} {state : State} {play : Play} :
    Reachable turns state → whyIllegal state play = none → Reachable (turns + 1) (next state play)

end Spec.Snitchems
