import Spec.Snitchems.View

/-! Who is dealt which cards. `Follows`, in `Thm.Snitchems.Moves`, covers the later deals. -/

namespace Spec.Snitchems

/-- From the top of the deck, three cards together go to each seat, from the dealer's left round to
the dealer. Then four go to the table, or seven for three players, and the rest are the stock.

Rule: `snitchems.deal` -/
def IsDealt (rules : Rules) (players dealer : Nat) (deck : List Card) (state : State) : Prop :=
  let laid := if players = 3 then 7 else 4
  state.hands.length = players ∧
    (∀ place < players,
      state.hand ((dealer + 1 + place) % players) = deck.extract (3 * place) (3 * place + 3)) ∧
    state =
      { rules, players, dealer
        turn := (dealer + 1) % players
        hands := state.hands
        table := deck.extract (3 * players) (3 * players + laid)
        stock := deck.drop (3 * players + laid)
        captured := List.replicate players [] }

def DealsAsRuled (deal : Rules → Nat → Nat → List Card → State) : Prop :=
  ∀ rules players dealer deck, players ≤ 4 → dealer < players →
    IsDealt rules players dealer deck (deal rules players dealer deck)

theorem hand_dealHands {players dealer place : Nat} (few : players ≤ 4) (seated : dealer < players)
    (inside : place < players) (cards : List Card) :
    (dealHands players dealer cards).getD ((dealer + 1 + place) % players) [] =
      (cards.drop (3 * place)).take 3 := by
  have places : ∀ players ≤ 4, ∀ dealer < players, ∀ place < players,
      (seatsAfter players dealer).idxOf ((dealer + 1 + place) % players) = place := by
    decide +kernel
  simp [dealHands, Nat.mod_lt _ (Nat.zero_lt_of_lt inside), places _ few _ seated _ inside]

/-- Each seat, the table and the stock get the cards that the rules say.

Rule: `snitchems.deal` -/
theorem deals_as_ruled : DealsAsRuled deal := fun rules players dealer deck few seated =>
  ⟨by simp [deal, dealHands], fun _ inside => (hand_dealHands few seated inside _).trans (by simp),
    by simp [deal, leftOf, tableCards]⟩

example := deals_as_ruled {} 3 1 fullDeck (by decide) (by decide)

/-- The next game is dealt in the same way, by the seat on the last dealer's left.

Rule: `snitchems.next-deal` -/
theorem deal_passes_left (state : State) (deck : List Card) (some : 0 < state.players)
    (few : state.players ≤ 4) :
    IsDealt state.rules state.players ((state.dealer + 1) % state.players) deck
      (rematch state deck) :=
  deals_as_ruled _ _ _ _ few (Nat.mod_lt _ some)

example := deal_passes_left (deal {} 3 2 fullDeck) fullDeck (by decide) (by decide)

/-- Wrong: the table's cards are dealt first. -/
def tableFirst (rules : Rules) (players dealer : Nat) (deck : List Card) : State :=
  { deal rules players dealer deck with
    hands := dealHands players dealer (deck.drop (tableCards players))
    table := deck.take (tableCards players) }

theorem tableFirst_fails : ¬DealsAsRuled tableFirst := fun ruled =>
  absurd ((ruled {} 2 0 fullDeck (by decide) (by decide)).2.1 0 (by decide)) (by decide +kernel)

end Spec.Snitchems
