import Thm.Snitchems.Moves

/-! Who gets the last of the table, and who wins. -/

namespace Spec.Snitchems

open List

/-- The state arises from some deal by these accepted plays, the newest first. -/
inductive History : List Play → State → Prop
  | deal {state : State} : Reachable 0 state → History [] state
  | play {plays : List Play} {state : State} {play : Play} :
    History plays state → whyIllegal state play = none → History (play :: plays) (next state play)

/-- After the last card, the seat that made the game's newest capture takes what is left.

Rule: `snitchems.last-capture` -/
def LastCapturerSweeps (next : State → Play → State) : Prop :=
  ∀ {plays state play}, History plays state → whyIllegal state play = none →
    plays.length + 1 = gameLength state.players →
    ∃ newest, (play :: plays).find? (·.taken ≠ []) = some newest ∧ (next state play).table = [] ∧
      ∀ seat, (next state play).pile seat =
        (if seat = newest.seat then tableLeft state play else []) ++ pileGained state play seat

/-- A finished game has a winner. The winners are the seats that nobody has outdone in cards.

Rule: `snitchems.win` -/
def MostCardsWins (outcome : State → Option Outcome) : Prop :=
  ∀ {turns state}, Reachable turns state → turns = gameLength state.players →
    ∃ result, outcome state = some result ∧ result.winners ≠ [] ∧
      result.cards = (range state.players).map (fun seat => (state.pile seat).length) ∧
      ∀ seat, seat ∈ result.winners ↔
        seat < state.players ∧
          ∀ other < state.players, (state.pile other).length ≤ (state.pile seat).length

variable {state : State} {plays : List Play}

theorem History.reachable (history : History plays state) : Reachable plays.length state := by
  induction history with
  | deal dealt => exact dealt
  | play _ accepted ih => exact ih.play accepted

private theorem History.lastCapturer (history : History plays state) :
    state.lastCapturer = (plays.find? (·.taken ≠ [])).map (·.seat) := by
  induction history with
  | deal dealt => cases dealt; rfl
  | play history accepted ih =>
    rw [(moves_as_ruled history.reachable accepted).lastCapturer]
    split <;> simp [*]

/-- Whoever captured last takes what is left on the table, and nobody else gets any of it.

Rule: `snitchems.last-capture` -/
theorem last_capturer_sweeps : LastCapturerSweeps next := by
  intro plays state play history accepted last
  have follows := moves_as_ruled history.reachable accepted
  have over := (history.play accepted).reachable.on_schedule.2.2.1.2 (follows.setting.2.1 ▸ last)
  have ends : EndsDeal state play := Classical.byContradiction fun more =>
    more fun seat => (follows.withinDeal more).1 seat ▸ over_iff.1 over seat
  obtain ⟨swept, taker, took, piles⟩ :=
    follows.lastCard ⟨ends, history.reachable.on_schedule.2.2.2.2 (by omega)⟩
  rw [(history.play accepted).lastCapturer] at took
  obtain ⟨newest, found, rfl⟩ := Option.map_eq_some_iff.1 took
  exact ⟨newest, found, swept, piles⟩

private def samplePlays (deck : List Card) : Nat → List Play
  | 0 => []
  | turns + 1 => samplePlay {} turns deck :: samplePlays deck turns

private theorem sample_history {deck : List Card} {turns : Nat}
    (played : SampleIsPlayed {} turns deck) :
    History (samplePlays deck turns) (sample {} turns deck) := by
  obtain ⟨whole, accepted⟩ := played
  induction turns with
  | zero => exact .deal (sample_reachable {} 0 deck ⟨whole, nofun⟩)
  | succ turns ih => exact .play (ih fun _ _ => accepted _ (by omega)) (accepted _ (by omega))

/-- With an ace at the bottom of the deck, cards are left on the table. -/
private def aceLast : List Card := fullDeck.rotateLeft 1

private theorem aceLast_played : SampleIsPlayed {} 47 aceLast ∧
    whyIllegal (sample {} 47 aceLast) (samplePlay {} 47 aceLast) = none ∧
    (samplePlays aceLast 47).length + 1 = gameLength (sample {} 47 aceLast).players := by
  decide +kernel

example :=
  last_capturer_sweeps (sample_history aceLast_played.1) aceLast_played.2.1 aceLast_played.2.2

/-- Wrong: what is left goes to the seat on the last capturer's left. -/
def sweepToNextSeat (state : State) (play : Play) : State :=
  let played := midTurn state play
  { endTurn { played with lastCapturer := played.lastCapturer.map (leftOf state.players) } with
    lastCapturer := played.lastCapturer }

theorem sweepToNextSeat_fails : ¬LastCapturerSweeps sweepToNextSeat := fun sweeps => by
  obtain ⟨newest, found, -, piles⟩ :=
    sweeps (sample_history aceLast_played.1) aceLast_played.2.1 aceLast_played.2.2
  have taker := piles newest.seat
  clear piles
  revert newest
  simp only [← Option.mem_def, imp_false]
  decide +kernel

private theorem exists_most {cards : List Nat} (some : cards ≠ []) : mostCards cards ≠ [] := by
  obtain ⟨seat, inside, most⟩ := getElem_of_mem (max_mem some)
  refine ne_nil_of_mem (a := seat) ?_
  simpa [mostCards, inside, most] using fun _ => le_max_of_mem

/-- Most cards wins, and equal most is a draw.

Rule: `snitchems.win` -/
theorem most_cards_wins : MostCardsWins outcome := by
  intro turns state reachable last
  have seated := reachable.seated
  have cards : state.captured.map length =
      (range state.players).map fun seat => (state.pile seat).length :=
    ext_getElem (by simp [seated.piles]) (by simp +contextual [State.pile])
  refine ⟨_, if_pos (reachable.on_schedule.2.2.1.2 last), exists_most ?_, cards, fun seat => ?_⟩
  · have := seated.two
    simp only [cards, ne_eq, map_eq_nil_iff, range_eq_nil]; omega
  · simp +contextual [cards, mostCards]

example := most_cards_wins finished_reachable (by decide +kernel)

/-- Wrong: fewest cards wins. -/
def fewestCardsWins (state : State) : Option Outcome :=
  (outcome state).map fun result =>
    { result with winners := mostCards (result.cards.map (52 - ·)) }

theorem fewestCardsWins_fails : ¬MostCardsWins fewestCardsWins := fun wins => by
  have facts : 48 = gameLength (sample {} 48).players ∧ 1 < (sample {} 48).players ∧
      (∀ result ∈ fewestCardsWins (sample {} 48), 0 ∈ result.winners) ∧
      ((sample {} 48).pile 0).length < ((sample {} 48).pile 1).length := by decide +kernel
  obtain ⟨result, found, -, -, winners⟩ := wins finished_reachable facts.1
  exact Nat.not_le.2 facts.2.2.2 (((winners 0).1 (facts.2.2.1 _ found)).2 1 facts.2.1)

end Spec.Snitchems
