import Spec.Snap.Judge
import Thm.Snap.Samples

/-! Nothing that a seat is told depends on the face-down cards. -/

namespace Spec.Snap

/-- `hands` has the piles of `s` and stocks of the same sizes, with any cards in them. -/
abbrev SameFaceUp (s : State) (hands : List Hand) : Prop :=
  hands.map (·.pile) = s.hands.map (·.pile)
    ∧ hands.map (·.stock.length) = s.hands.map (·.stock.length)

/-- States that differ only in their stocks' cards give the same view. They also list the same
actions, and give the same refusals and verdicts.

Rule: `snap.deal` -/
theorem view_hides_stocks {s : State} {hands : List Hand} (h : SameFaceUp s hands) :
    let t := { s with hands }
    t.view = s.view ∧ t.legalActions = s.legalActions ∧ t.refusal = s.refusal
      ∧ t.verdict = s.verdict := by
  intro t
  obtain ⟨piles, stocks⟩ : t.hands.map _ = _ ∧ t.hands.map _ = _ := h
  have same : t.rules = s.rules ∧ t.dealer = s.dealer ∧ t.shared = s.shared ∧ t.pools = s.pools
      ∧ t.lastFlipper = s.lastFlipper ∧ t.quiet = s.quiet ∧ t.lastIn = s.lastIn := by simp [t]
  clear_value t
  have players : t.players = s.players := by simpa [State.players] using congrArg List.length piles
  have sizes : t.hands.map Hand.size = s.hands.map Hand.size := by
    show t.hands.map (fun h => h.stock.length + h.pile.length)
      = s.hands.map (fun h => h.stock.length + h.pile.length)
    simpa [List.zipWith_map, List.zipWith_self] using
      congr (congrArg (List.zipWith fun n (pile : List Card) => n + pile.length) stocks) piles
  have each {α} {f : Hand → α} (h : t.hands.map f = s.hands.map f) (seat) :
      f (t.hand seat) = f (s.hand seat) := by
    simpa [State.hand, Option.getD_map] using congrArg (·.getD seat (f {})) h
  have held : t.held = s.held := funext (each sizes)
  have showing : t.showing = s.showing := by
    simp only [State.showing, State.clockwise, same, players, each piles]
  have owners : t.owners = s.owners := by unfold State.owners; rw [showing]
  have ranks : t.pileMatches = s.pileMatches ∧ t.poolMatches = s.poolMatches := by
    simp only [State.pileMatches, State.poolMatches, State.tops, showing, owners, same, and_self]
  have shows : t.matchShows = s.matchShows := by simp only [State.matchShows, ranks]
  have verdict : t.verdict = s.verdict := by
    funext call
    simp only [State.verdict, State.snapVerdict, State.poolVerdict, State.animalVerdict,
      State.ownMatch, State.miss, ranks, owners, shows, same]
  have holds : t.holds = s.holds := by unfold State.holds; rw [held]
  have isIn : t.isIn = s.isIn := by funext seat; simp only [State.isIn, holds, shows, same]
  have seatsIn : t.seatsIn = s.seatsIn := by simp only [State.seatsIn, State.seats, isIn, players]
  have stalemate : t.stalemate = s.stalemate := by
    simp only [State.stalemate, State.quietLimit, seatsIn, held, same]
    rfl
  have outcome : t.outcome = s.outcome := by
    simp only [State.outcome, stalemate, seatsIn, sizes, same]
  have over : t.over = s.over := congrArg Option.isSome outcome
  have next : t.nextFlipper = s.nextFlipper := by
    simp only [State.nextFlipper, State.clockwise, holds, players, same]
  have words : t.words = s.words := by simp only [State.words, State.seats, players, same]
  refine ⟨?_, ?_, funext fun action => ?_, verdict⟩
  · simp only [State.view, State.turn, over, outcome, next, piles, stocks, same]
  · simp only [State.legalActions, over, next, seatsIn, words]
  · simp only [State.refusal, State.ownRefusal, State.ties, over, next, isIn, words, verdict,
      players, same]
    rfl

example :
    let hands := twoAces.hands.map fun hand => { hand with stock := hand.stock.reverse }
    { twoAces with hands }.view = twoAces.view ∧ hands ≠ twoAces.hands :=
  ⟨(view_hides_stocks (by decide +kernel)).1, by decide +kernel⟩

end Spec.Snap
