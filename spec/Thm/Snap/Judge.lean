import Thm.Snap.Lemmas.Settle
import Thm.Snap.Samples

/-! Judging yields actions that are accepted, and never makes a shout cost more than it did. -/

namespace Spec.Snap

open Judging

variable {s t : State} {claim : Claim} {claims : List Claim}

private theorem actionOf_accepted {later : List Claim} (stands : s.stands claim)
    (oneEach : OneEach (claim :: later)) : s.refusal (actionOf s claim later) = none := by
  have distinct : OneEach (claim :: later.filter (s.tiesWith claim)) :=
    oneEach.sublist (List.filter_sublist.cons_cons _)
  have tied : ∀ other ∈ later.filter (s.tiesWith claim), s.tiesWith claim other := by simp
  unfold actionOf
  generalize later.filter (s.tiesWith claim) = others at *
  rw [stands_iff] at stands
  cases others with
  | nil => exact stands.1
  | cons second rest =>
    simp only [State.tiesWith, Bool.and_eq_true, stands_iff, beq_iff_eq, Option.any_eq_true] at tied
    obtain ⟨⟨⟨wins, -⟩, -⟩, _, variant, -⟩ := tied second (by simp)
    have each : ∀ call ∈ (claim :: second :: rest).map (·.call),
        s.refusal (.call call) = none ∧ (s.verdict call).rank? = claim.rank := by grind
    refine tie_accepted (Option.isSome_of_eq_some variant) ?_ fun call mem => (each call mem).1
    have seats : (((claim :: second :: rest).map (·.call)).map (·.seat)).Nodup :=
      List.pairwise_map.2 (List.pairwise_map.2 distinct)
    simp only [List.map_cons, State.ties, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq,
      beq_iff_eq, stands.2.2] at each seats ⊢
    exact ⟨⟨wins, fun call mem => (each call mem).2⟩, seats⟩

/-- Each action is accepted in its turn, and a call is that of a claim that then stands. -/
private inductive Settled (claims : List Claim) : State → List Action → Prop
  | done {s : State} : Settled claims s []
  | next {s : State} {action : Action} {rest : List Action} : s.refusal action = none →
    (∀ call, action = .call call → ∃ claim ∈ claims, claim.call = call ∧ s.stands claim) →
    Settled claims (s.perform action) rest → Settled claims s (action :: rest)

private theorem settle_settled (s : State) (queue : List Claim) (oneEach : OneEach queue)
    (within : queue ⊆ claims) : Settled claims s ((s.settle queue).map (·.1)) := by
  match queue with
  | [] => rw [State.settle]; exact .done
  | claim :: later =>
    have ⟨mem, within⟩ := List.cons_subset.1 within
    rw [settle_cons]
    split
    · have := List.length_filter_le (!s.tiesWith claim ·) later
      refine .next (actionOf_accepted ‹_› oneEach) (fun call h => ⟨claim, mem, ?_, ‹_›⟩)
        (settle_settled _ _ (oneEach.of_cons.filter _) (List.filter_sublist.subset.trans within))
      grind [actionOf]
    · exact settle_settled s later oneEach.of_cons within
termination_by queue.length

private theorem judge_settled (s : State) (shouts : List Shout) :
    Settled (claimsOf s shouts) s (s.judge shouts).actions :=
  settle_settled s _ queue_oneEach fun _ => mem_of_mem_queue

/-- The actions of a judgement are accepted, one after another.

Rule: `snap.judge`, `snap.tie` -/
theorem judge_accepted (s : State) (shouts : List Shout) :
    (s.run (s.judge shouts).actions).isSome := by
  have settled := judge_settled s shouts
  generalize (s.judge shouts).actions = actions, claimsOf s shouts = claims at settled
  induction settled with
  | done => rfl
  | next accepted _ _ ih => rwa [run_cons accepted]

private theorem hear_ok {shout : Shout} {index : Nat} (h : s.hear shout index = .ok claim) :
    claim.call = shout.call ∧ (claim.rank = none → s.verdict shout.call = .wrong) := by
  unfold State.hear at h
  repeat' split at h
  all_goals cases h
  all_goals simp [*]

private def fresh : State := deal {} 2 0 fullDeck

private def hasty : Shout := { call := ⟨0, .snap⟩, atMs := 0 }

/-- For the examples: a shout before the first flip is a wrong call. -/
private theorem hasty_judged :
    (fresh.judge [hasty]).actions = [.call hasty.call]
      ∧ (fresh.judge [hasty]).results[0]? = some .wrong := by
  let claim : Claim := { hasty with index := 0, rank := none, time := hasty.atMs }
  have facts : fresh.refusal (.call hasty.call) = none ∧ fresh.verdict hasty.call = .wrong
      ∧ fresh.clockwise = [1, 0] ∧ fresh.stands claim := by decide +kernel
  have heard : fresh.hear hasty 0 = .ok claim := by simp [State.hear, facts, claim]
  have queue : fresh.queue [claim] = [claim] := by simp [State.queue, facts.2.2.1, claim, hasty]
  simp [State.judge, heard, Except.toOption, queue, State.settle, facts]
  decide +kernel

/-- If a call of a judgement is wrong when its turn comes, it was wrong on the position judged.
Coming second costs nothing.

Rule: `snap.judge`, `snap.wrong` -/
theorem judge_adds_no_wrong_call {shouts : List Shout} {before after : List Action} {call : Call}
    (split : (s.judge shouts).actions = before ++ .call call :: after)
    (run : s.run before = some t) (wrong : t.verdict call = .wrong) : s.verdict call = .wrong := by
  obtain ⟨claim, mem, rfl, stands⟩ :
      ∃ claim ∈ claimsOf s shouts, claim.call = call ∧ t.stands claim := by
    have settled := split ▸ judge_settled s shouts
    generalize claimsOf s shouts = claims at settled
    clear split
    induction before generalizing s with
    | nil => cases run; cases settled with | next _ made => exact made _ rfl
    | cons action rest ih =>
      cases settled with | next accepted _ later => exact ih (run_cons accepted ▸ run) later
  obtain ⟨heard, mem, ok⟩ := List.mem_filterMap.1 mem
  obtain ⟨index, _, rfl⟩ := List.mem_mapIdx.1 mem
  have ok : s.hear shouts[index] index = .ok claim := by
    unfold Except.toOption at ok; split at ok <;> simp_all
  have ⟨same, wasWrong⟩ := hear_ok ok
  exact same ▸ wasWrong (by rw [← (stands_iff.1 stands).2.2, wrong]; rfl)

example : fresh.verdict hasty.call = .wrong :=
  judge_adds_no_wrong_call (before := []) hasty_judged.1 rfl (by decide +kernel)

/-- A shout whose result is `wrong` was wrong on the position judged.

Rule: `snap.judge`, `snap.wrong` -/
theorem judge_blames_only_wrong {shouts : List Shout} {index : Nat}
    (wrong : (s.judge shouts).results[index]? = some .wrong) :
    ∃ shout, shouts[index]? = some shout ∧ s.verdict shout.call = .wrong := by
  simp only [State.judge, List.getElem?_map, List.getElem?_mapIdx, Option.map_map,
    Option.map_eq_some_iff, Function.comp] at wrong
  obtain ⟨shout, given, result⟩ := wrong
  refine ⟨shout, given, ?_⟩
  split at result
  · rename_i claim heard
    exact (hear_ok heard).2 (by cases rank : claim.rank <;> grind [Claim.result])
  · grind [State.hear]

example := judge_blames_only_wrong hasty_judged.2

end Spec.Snap
