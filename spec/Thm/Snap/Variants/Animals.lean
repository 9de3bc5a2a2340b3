import Thm.Snap.Steps
import Thm.Snap.Variants.Owners

/-! What `animals` promises. -/

namespace Spec.Snap

/-- Under `animals`, a seat still in may call `snap pool` or the animal of any seat dealt in, and
not `snap`.

Rule: `snap.animals`, `snap.call` -/
theorem animals_are_the_calls {s : State} {seat : Nat} (h : Reachable s) (animals : s.rules.animals)
    (unfinished : s.over = false) (isIn : IsIn s seat) (word : Word) :
    s.refusal (.call ⟨seat, word⟩) = none ↔
      word = .snapPool ∨ ∃ named < s.players, word = .animal named := by
  rw [← isIn_iff] at isIn
  simp [call_accepted, unfinished, isIn, h.lt_of_isIn isIn, State.words, animals, State.seats]
  grind

example := animals_are_the_calls (s := race { animals := true }) (seat := 0) sample_reachable
  (by decide +kernel) (by decide +kernel) (by decide +kernel) .snap

/-- An owner in a match who calls the animal of another owner wins that seat's pile, and no other.
The caller's own pile stays.

Rule: `snap.animals` -/
def AnimalWinsOnePile (perform : Perform) : Prop :=
  ∀ (s : State) (seat named : Nat) (rank : Rank), Reachable s → s.rules.sharePile = false →
    s.refusal (.call ⟨seat, .animal named⟩) = none →
    named ≠ seat → OnTop rank (s.pile seat) → OnTop rank (s.pile named) →
    (perform s (.call ⟨seat, .animal named⟩)).layout = { s.layout with
      stock := put s.stock seat (s.stock seat ++ (s.pile named).reverse)
      pile := put s.pile named []
      quiet := 0 }

/-- The right animal wins its seat's pile.

Rule: `snap.animals` -/
theorem animal_wins_one_pile : AnimalWinsOnePile State.perform := by
  intro s seat named rank h own accepted different mine theirs
  have wins : Wins s ⟨seat, .animal named⟩ rank := by
    have isMatch : PileMatch s rank := by rw [PileMatch, own]; exact ⟨_, _, different, theirs, mine⟩
    simp only [Wins, Owns, own]
    exact ⟨⟨isMatch, mine⟩, different, isMatch, theirs⟩
  have one : s.seats.filter (TakesPile s rank ⟨seat, .animal named⟩) = [named] := by
    show (List.range _).filter (· = named) = _
    rw [List.filter_eq, List.count_range, if_pos (lt_of_onTop theirs)]; rfl
  have none : s.pools.filter (TakesPool rank ⟨seat, .animal named⟩) = [] := by simp [TakesPool]
  rw [winner_collects s _ rank h accepted wins]
  simp [State.cleared, State.haul, one, none, State.sharedPile, h.no_shared own, State.layout,
    TakesPool, TakesPile, funext_iff, put]

example := animal_wins_one_pile (race { animals := true }) 1 2 .ace sample_reachable
  (by decide +kernel) (by decide +kernel) (by decide) (by decide +kernel) (by decide +kernel)

/-- Any other animal from an owner in a match is wrong. An animal from any other seat is void while
a match shows, and wrong otherwise.

Rule: `snap.animals` -/
def OtherAnimalsMiss (verdict : State → Call → Verdict) : Prop :=
  ∀ (s : State) (seat named : Nat),
    (∀ rank, Owns s seat rank → named = seat ∨ ¬Owns s named rank →
        verdict s ⟨seat, .animal named⟩ = .wrong)
      ∧ ((∀ rank, ¬Owns s seat rank) →
        verdict s ⟨seat, .animal named⟩ = if MatchShows s then .void else .wrong)

/-- No other animal wins anything.

Rule: `snap.animals` -/
theorem other_animals_miss : OtherAnimalsMiss State.verdict := by
  refine fun s seat named => ⟨fun rank owns other => ?_, fun none => ?_⟩
  · exact isWrong_iff.1 (.inr ⟨named, rank, rfl, owns, by grind [Wins]⟩)
  · simp [State.verdict, State.animalVerdict, ownMatch_eq_none none, State.miss, matchShows_iff]

example := (other_animals_miss (race { animals := true }) 1 0).1 .ace (by decide +kernel)
  (by decide +kernel)

end Spec.Snap
