import Thm.Snap.Order
import Thm.Snap.Variants.Touch

/-! Wrong judges, each with shouts on which it breaks a statement that the model meets. -/

namespace Spec.Snap.Wrong

/-- Every shout is late. -/
def allLate : Judge := fun _ shouts => { actions := [], results := shouts.map fun _ => .late }

theorem allLate_first : ¬FirstIsNeverLate allLate := fun claim =>
  have ⟨_, _, head, _⟩ := claim (race {}) twoShouts 0 ⟨⟨0, .snap⟩, 10, some 40⟩ (by decide +kernel)
  nomatch head

theorem allLate_others : ¬OthersDoNothing allLate := fun claim =>
  absurd ((claim (race {}) (twoShouts ++ twoShouts)).2.1 2 _ rfl (by decide +kernel))
    (by decide +kernel)

/-- The slowest wins. -/
def slowest : Judge := fun s shouts =>
  s.judge (shouts.map fun shout => { shout with atMs := -shout.atMs })

theorem slowest_first : ¬FirstIsNeverLate slowest := fun claim => by
  obtain ⟨_, result, -, given, notLate, -⟩ :=
    claim (race {}) twoShouts 0 ⟨⟨0, .snap⟩, 10, some 40⟩ (by decide +kernel)
  rw [slowest, judge_eq] at given
  exact notLate (Option.some.inj (given.symm.trans (by decide +kernel)))

/-- Only the first action is taken, and the shouts that it leaves are late. -/
def onlyOne : Judge := fun s shouts =>
  let actions := (s.judge shouts).actions.take 1
  { actions
    results := (shouts.zip (s.judge shouts).results).map fun (shout, result) =>
      if result ∈ [.won, .wrong] ∧ .call shout.call ∉ actions then .late else result }

/-- Both seats call before the first flip, so the second call is still wrong after the first. -/
theorem onlyOne_turn : ¬EachInItsTurn onlyOne := fun claim => by
  have judged : (onlyOne (unlike {} 0) twoShouts).actions = [.call ⟨0, .snap⟩]
      ∧ (onlyOne (unlike {} 0) twoShouts).results[1]? = some .late := by
    simp only [onlyOne, judge_eq]; decide +kernel
  obtain ⟨before, after, t, result, actions, given, -, -, run, tied, effect, -⟩ :=
    claim (unlike {} 0) twoShouts 1 ⟨⟨1, .snap⟩, 20, some 30⟩ (by decide +kernel)
  obtain rfl : .late = result := Option.some.inj (judged.2.symm.trans given)
  obtain rfl : unlike {} 0 = t := by
    obtain ⟨rfl, -⟩ | ⟨rfl, -⟩ := List.append_eq_singleton_iff.1 (actions.symm.trans judged.1) <;>
      exact Option.some.inj (Eq.trans (by decide +kernel) run)
  obtain ⟨_, -, effect⟩ :=
    effect (fun used => nomatch tied used) ⟨by decide +kernel, .inl (by decide +kernel)⟩
  exact effect.not_late rfl

/-- The shout that is listed first wins. -/
def firstListed : Judge := fun s shouts =>
  s.judge (shouts.mapIdx fun place shout => { shout with atMs := place })

theorem firstListed_listing : ¬ListingIsIgnored firstListed := fun claim => by
  have same := (claim (race {}) _ _
    (shoutsBy_swap (one := ⟨⟨0, .snap⟩, 7, none⟩) (other := ⟨⟨1, .snap⟩, 7, none⟩) (by decide))).1
  simp only [firstListed, judge_eq] at same
  exact absurd same (by decide +kernel)

/-- A shout does for a touch. -/
def byVoice : Judge := fun s shouts =>
  s.judge (shouts.map fun shout => { shout with touchMs := shout.atMs })

theorem byVoice_noTouch : ¬NoTouchNoWin byVoice := fun claim => by
  have void := claim (race { slap := true }) [⟨⟨0, .snap⟩, 0, none⟩] 0 _ .ace (by decide +kernel)
    rfl (by decide +kernel) (by decide +kernel) rfl
  rw [byVoice, judge_eq] at void
  exact absurd void (by decide +kernel)

theorem byVoice_firstTouch : ¬FirstTouchWins byVoice := fun claim => by
  have ⟨_, won⟩ := claim (race { grab := true }) twoShouts 1 ⟨⟨1, .snap⟩, 20, some 30⟩ 30
    (by decide +kernel) (by decide +kernel) ⟨⟨.ace, by decide +kernel⟩, rfl⟩ twoShouts_later
  rw [byVoice, judge_eq] at won
  exact absurd won (by decide +kernel)

end Spec.Snap.Wrong
