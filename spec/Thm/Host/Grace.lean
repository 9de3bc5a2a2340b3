import Thm.Host.Fair

/-! Coming second costs nothing: how the grace begins, what it excuses, and how it runs out. -/

namespace Spec.Host

open Snap List

/-- After a race the next position has a grace of `reactMs`, which nobody has used. -/
def GraceFollowsRace (host : Host) : Prop :=
  ∀ pos schedule, InOrder schedule → Raced (host pos schedule).actions →
    (host pos schedule).grace = some ⟨pos.timing.reactMs, false, []⟩

/-- A flip hands on what time is left of the grace, if any, and who has had their free call. -/
def GraceRunsOut (host : Host) : Prop :=
  ∀ pos before arrival, InOrder (before ++ [arrival]) → (host pos before).actions = [] →
    ¬NoFlip (host pos (before ++ [arrival])).actions →
    ∃ used, (∀ seat, pos.grace.isSome → (seat ∈ used ↔ Spent pos (sent before) seat)) ∧
      (host pos (before ++ [arrival])).grace = pos.grace.bind fun grace =>
        if arrival.age < grace.untilMs then some ⟨grace.untilMs - arrival.age, true, used⟩ else none

/-- A seat whose wrong calls are honest and made within the grace has no part in any action,
whatever the others send. Once a card has been flipped, that holds for one call. -/
def SecondIsFree (host : Host) : Prop :=
  ∀ pos schedule grace seat, InOrder schedule → pos.grace = some grace → seat ∉ grace.used →
    let own := (sent schedule).filter (·.seat = seat)
    (∀ arrived ∈ own, IsWrong pos.state arrived.shout.call ∧ Honest pos.timing arrived ∧
      arrived.shout.atMs < grace.untilMs) →
    (grace.flipped → own.length ≤ 1) →
    ∀ action ∈ (host pos schedule).actions, seat ∉ action.calls.map (·.seat)

theorem grace_follows_race : GraceFollowsRace host :=
  fun _ _ ordered raced => (of_raced ordered raced).2.1

theorem grace_runs_out : GraceRunsOut host := by
  intro pos before arrival ordered standing flips
  obtain ⟨stands, -⟩ | ⟨_, -, passed⟩ := run_stage pos ordered.last.1
  case inr => exact (passed.actions standing).elim
  -- The flip is made from a state in which the shouts that were sent are those `before`.
  suffices ∃ schedule race, Stands pos schedule race ∧ race.shouts = [] ∧
      sent schedule = sent before ∧
      (host pos (before ++ [arrival])).grace = race.grace.bind (·.afterFlip arrival.age) by
    obtain ⟨schedule, race, stands, none, same, handed⟩ := this
    obtain ⟨used, grace, spent⟩ := stands.grace
    exact ⟨used, fun seat some => same ▸ spent seat some (by simp [none, hasShouted]),
      by rw [handed, grace]; cases pos.grace <;> rfl⟩
  have ⟨ended, empty⟩ : (run pos pos.state.judge (before ++ [arrival])).passed ∧
      (run pos pos.state.judge (before ++ [arrival])).shouts = [] := by
    obtain ⟨stands, -⟩ | ⟨_, -, ⟨_, passed, none⟩ | ⟨passed, shouts, some⟩⟩ := run_stage pos ordered
    · simp [host, stands.actions, NoFlip] at flips
    · exact ⟨passed, none⟩
    · exact (flips (actions_judged passed shouts some ▸ judge_noFlip _ _)).elim
  have kept (race : Race) : (race.close pos pos.state.judge arrival.age).shouts = race.shouts := by
    unfold Race.close; split <;> rfl
  simp only [host, Race.progress, run_snoc] at ended empty ⊢
  generalize run pos pos.state.judge before = race at *
  by_cases due : race.isDue pos arrival.age
  · obtain ⟨_, stepped⟩ := step_passed (pos := pos) (judge := pos.state.judge) (arrival := arrival)
      (race := race) (by rw [Race.expire, if_pos due, passed_close])
    simp only [stepped, Race.expire, due, if_true, kept] at empty ⊢
    exact ⟨_, _, stands, empty, rfl, by rw [Race.close, if_pos empty]⟩
  have taken := stands.take (judge := pos.state.judge) due
  rw [Race.step, show race.expire _ _ _ = race from if_neg due] at ended empty ⊢
  generalize race.take .. = next at *
  have dueNow : next.isDue pos arrival.age :=
    Classical.byContradiction fun not => by simp [Race.expire, not, taken.passed] at ended
  simp only [Race.expire, dueNow, if_true, kept] at empty ⊢
  refine ⟨_, _, taken, empty, ?_, by rw [Race.close, if_pos empty]⟩
  obtain ⟨age, shout | _ | _⟩ := arrival
  · have none := toJudge_eq_nil.1 (taken.shouts ▸ empty)
    have noneBefore : racing pos before = [] := by
      rw [racing_shout] at none
      split at none
      · simp at none
      · exact none
    have same : next.deadline pos = race.deadline pos := by
      rw [taken.deadline, stands.deadline, none, noneBefore, flipsAsked_shout]
    simp [Race.isDue, same, empty] at dueNow
    simp [Race.isDue, dueNow] at due
  all_goals simp

theorem second_is_free : SecondIsFree host := by
  intro pos schedule grace seat ordered given unused own honest once action made among
  obtain ⟨call, calls, rfl⟩ := mem_map.1 among
  have raced : Raced (host pos schedule).actions := by
    refine ⟨ne_nil_of_mem made, Classical.byContradiction fun flips => ?_⟩
    obtain ⟨_, _, -, flipped, -⟩ := flips_only_if_first pos schedule ordered flips
    cases mem_singleton.1 (flipped ▸ made)
    cases calls
  rw [(of_raced ordered raced).1] at made
  obtain ⟨_, _, counts, rfl⟩ := ((others_do_nothing _ _).2.2 _ made).2 _ calls
  obtain ⟨arrived, mem, rfl⟩ := mem_map.1 (mem_of_getElem? counts.1)
  obtain ⟨⟨other, place⟩, mem, found⟩ := mem_filterMap.1 (inTime_subset mem)
  obtain ⟨⟨matters, unexcused⟩, same⟩ := Option.ite_none_right_eq_some.1 found
  cases same
  obtain ⟨inside, placed⟩ := mem_zipIdx' mem
  obtain ⟨wrong, ⟨prompt, -⟩, soon⟩ :=
    honest arrived (mem_filter.2 ⟨placed ▸ getElem_mem inside, decide_eq_true rfl⟩)
  refine unexcused
    ⟨⟨matters.1, isWrong_iff.1 wrong, grace, given, by dsimp only [counted]; omega⟩, ?_⟩
  rintro ⟨_, same, spent⟩
  cases given.symm.trans same
  obtain used | ⟨flipped, earlier, mem, same, -⟩ := spent
  · exact unused used
  have two : [earlier, arrived] <+ sent schedule := by
    refine .trans ?_ (take_sublist (place + 1) _)
    rw [take_succ_eq_append_getElem inside, ← placed]
    exact (singleton_sublist.2 mem).append_right _
  have := Nat.le_trans (two.filter _).length_le (once flipped)
  simp [same, Arrived.seat] at this

end Spec.Host
