import Thm.Snap.Judge
import Thm.Snap.Lemmas.Queue

/-! The first to call wins, and each later shout is taken in its turn. -/

namespace Spec.Snap

open Judging

variable {s t : State} {shouts : List Shout} {shout other : Shout} {place : Nat}

/-- The action holds the call of a shout that counts and comes before this one. -/
def MadeBefore (s : State) (shouts : List Shout) (shout : Shout) (action : Action) : Prop :=
  ∃ place other, Counts s shouts place other ∧ Before s other shout ∧ other.call ∈ action.calls

/-- Take a shout that counts. The actions of earlier shouts come first, and lead to some position.
If one of them holds its call, it has tied. If not, it makes the next action exactly when its
verdict and rank still stand there. Otherwise it is late, and is in no action.

Rule: `snap.judge`, `snap.tie` -/
def EachInItsTurn (judge : Judge) : Prop :=
  ∀ s shouts place shout, Counts s shouts place shout →
    ∃ before after t result,
      (judge s shouts).actions = before ++ after ∧ (judge s shouts).results[place]? = some result ∧
      (∀ action ∈ before, MadeBefore s shouts shout action) ∧
      (∀ action ∈ after, ¬MadeBefore s shouts shout action) ∧ s.run before = some t ∧
      let used (call : Call) := ∃ action ∈ before, call ∈ action.calls
      let join other := Rivals s shouts shout other ∧ ¬used other.call ∧ StillStands s t other.call
      (used shout.call → result = .tied) ∧
      (¬used shout.call → StillStands s t shout.call →
        ∃ action, after.head? = some action ∧ TakesEffect s shout join action result) ∧
      (¬used shout.call → ¬StillStands s t shout.call →
        result = .late ∧ ∀ action ∈ after, shout.call ∉ action.calls)

private theorem tiesWith_claimOf {elsewhere : Nat} (rules : t.rules = s.rules)
    (counts : Counts s shouts elsewhere other) (later : Before s shout other) :
    t.tiesWith (claimOf s shout place) (claimOf s other elsewhere) ↔
      Rivals s shouts shout other ∧ StillStands s t other.call := by
  have counted : ∃ place, Counts s shouts place other := ⟨_, counts⟩
  simp only [State.tiesWith, Bool.and_eq_true, stands_claimOf counts.2.1, Rivals, counted, later,
    wins_iff, rules, Option.any_eq_true, decide_eq_true_eq, beq_iff_eq]
  simp only [claimOf]
  cases (s.verdict shout.call).rank? <;> simp [and_assoc, and_comm (a := StillStands ..)]

private theorem actionOf_takesEffect {later : List Claim} {rest : List Action} {join : Shout → Prop}
    (joins : ∀ other, join other ↔
      ∃ claim ∈ later, t.tiesWith (claimOf s shout place) claim ∧ claim.toShout = other) :
    TakesEffect s shout join (actionOf t (claimOf s shout place) later)
      (fate s (actionOf t (claimOf s shout place) later :: rest) shout.call) := by
  have own : shout.call ∈ (actionOf t (claimOf s shout place) later).calls :=
    mem_actionOf.2 (.inl rfl)
  simp only [fate, List.find?_cons, own, decide_true]
  refine ⟨fun none => ?_, fun ⟨other, joined⟩ => ?_⟩
  · rw [actionOf_alone fun claim mem ties => none _ ((joins _).2 ⟨claim, mem, ties, rfl⟩)]
    exact ⟨rfl, fun wrong => if_pos wrong, fun right => if_neg right⟩
  · obtain ⟨claim, mem, ties, -⟩ := (joins _).1 joined
    have tie := actionOf_isTie mem ties
    refine ⟨tie, if_pos tie, fun call => mem_actionOf.trans (or_congr_right ⟨?_, ?_⟩)⟩
    · exact fun ⟨claim, mem, ties, same⟩ => ⟨_, (joins _).2 ⟨claim, mem, ties, rfl⟩, same⟩
    · rintro ⟨other, joined, same⟩
      obtain ⟨claim, mem, ties, rfl⟩ := (joins _).1 joined
      exact ⟨claim, mem, ties, same⟩

/-- The queue falls into the shouts before one that counts, that one, and those after it. -/
private theorem queue_around (counts : Counts s shouts place shout) :
    ∃ front back, queueOf s shouts = front ++ claimOf s shout place :: back ∧
      (∀ claim ∈ front, Counts s shouts claim.index claim.toShout ∧ Before s claim.toShout shout) ∧
      ∀ claim, claim ∈ back ↔ ∃ elsewhere other,
        Counts s shouts elsewhere other ∧ Before s shout other
          ∧ claim = claimOf s other elsewhere := by
  obtain ⟨front, back, split⟩ := List.append_of_mem (mem_queueOf.2 ⟨_, _, counts, rfl⟩)
  have ⟨_, tail, cross⟩ := List.pairwise_append.1 (split ▸ queueOf_sorted)
  have mem (claim) := split ▸ @mem_queueOf s shouts claim
  simp only [List.mem_append, List.mem_cons] at mem
  refine ⟨front, back, split, fun claim earlier => ?_, fun claim => ⟨fun later => ?_, ?_⟩⟩
  · obtain ⟨_, _, counts, rfl⟩ := (mem _).1 (.inl earlier)
    exact ⟨counts, cross _ earlier _ (.head _)⟩
  · obtain ⟨_, _, counts, rfl⟩ := (mem _).1 (.inr (.inr later))
    exact ⟨_, _, counts, List.rel_of_pairwise_cons tail later, rfl⟩
  · rintro ⟨elsewhere, other, counts, later, rfl⟩
    obtain earlier | same | queued := (mem _).2 ⟨_, _, counts, rfl⟩
    · exact absurd (cross _ earlier _ (.head _)) later.asymm
    · obtain rfl : other = shout := congrArg Claim.toShout same
      exact absurd later later.asymm
    · exact queued

/-- Each later shout takes effect exactly when its verdict and rank still stand.

Rule: `snap.judge`, `snap.tie` -/
theorem each_in_its_turn : EachInItsTurn State.judge := by
  intro s shouts place shout counts
  obtain ⟨front, back, queue, earlier, later⟩ := queue_around counts
  obtain ⟨before, split, led⟩ := actionsOf_append s front (claimOf s shout place :: back)
    (fun _ => true) (queue ▸ queue_oneEach)
  rw [List.filter_eq_self.2 fun _ _ => rfl, ← queue, ← actions_eq] at split
  simp only [Bool.true_and] at split
  have run := run_prefix (split ▸ judge_accepted s shouts)
  generalize before.foldl State.perform s = t at split run
  have rules : t.rules = s.rules := run_induction (P := (·.rules = s.rules)) run rfl
    fun _ _ same accepted => (step_of_accepted accepted).rules.trans same
  have behind {elsewhere other} (counts : Counts s shouts elsewhere other) (claim)
      (mem : claim ∈ back) (same : claim.call = other.call) : Before s shout other := by
    obtain ⟨_, _, too, after, rfl⟩ := (later claim).1 mem
    exact (counts.unique too (congrArg _ same)).2 ▸ after
  refine ⟨before, _, t, _, split, result_of_counts counts, fun action mem => ?_, ?_, run, ?_⟩
  · obtain ⟨lead, mem, made⟩ := (led action mem).1
    exact ⟨_, _, (earlier lead mem).1, (earlier lead mem).2, made⟩
  · intro action mem ⟨_, other, too, sooner, made⟩
    obtain ⟨claim, mem, same⟩ := claim_of_action mem made
    obtain rfl | mem := List.mem_cons.1 (List.mem_filter.1 mem).1
    · obtain rfl := (too.unique counts (congrArg _ same)).2
      exact sooner.asymm sooner
    · exact sooner.asymm (behind too claim mem same)
  intro used join
  have skip (unused : ¬used shout.call) (after) :
      fate s (before ++ after) shout.call = fate s after shout.call := by
    rw [fate, List.find?_append, List.find?_eq_none.2 (by simpa [used] using unused)]; rfl
  have free (claim : Claim) : (!before.any (claim.call ∈ ·.calls)) ↔ ¬used claim.call := by
    simp [used]
  rw [split]
  refine ⟨fun ⟨action, mem, made⟩ => ?_, fun unused stands => ?_, fun unused falls => ?_⟩
  · cases found : before.find? (shout.call ∈ ·.calls) with
    | none => simpa [made] using List.find?_eq_none.1 found action mem
    | some first =>
      have := (led first (List.mem_of_find?_eq_some found)).2 _ (.head _)
        (by simpa [claimOf] using List.find?_some found)
      simp [fate, found, this]
  · rw [skip unused, List.filter_cons, if_pos ((free _).2 unused), actionsOf_cons,
      if_pos ((stands_claimOf counts.2.1).2 stands)]
    refine ⟨_, rfl, actionOf_takesEffect fun other => ⟨fun ⟨rivals, unused, stands⟩ => ?_, ?_⟩⟩
    · have ⟨⟨elsewhere, too⟩, after, _⟩ := rivals
      exact ⟨claimOf s other elsewhere,
        List.mem_filter.2 ⟨(later _).2 ⟨_, _, too, after, rfl⟩, (free _).2 unused⟩,
        (tiesWith_claimOf rules too after).2 ⟨rivals, stands⟩, rfl⟩
    · rintro ⟨claim, mem, ties, rfl⟩
      have ⟨mem, unused⟩ := List.mem_filter.1 mem
      obtain ⟨_, _, too, after, rfl⟩ := (later claim).1 mem
      have ⟨rivals, stands⟩ := (tiesWith_claimOf rules too after).1 ties
      exact ⟨rivals, (free _).1 unused, stands⟩
  · rw [skip unused, List.filter_cons, if_pos ((free _).2 unused), actionsOf_cons,
      if_neg (mt (stands_claimOf counts.2.1).1 falls)]
    refine (and_iff_right_of_imp fun absent => ?_).2 fun action mem made => ?_
    · rw [fate, List.find?_eq_none.2 (by simpa using absent)]
    · obtain ⟨claim, mem, same⟩ := claim_of_action mem made
      have := behind counts claim (List.mem_filter.1 mem).1 same
      exact this.asymm this

/-- Seat 0 shouts first and touches last; seat 1 shouts last and touches first. -/
def twoShouts : List Shout := [⟨⟨0, .snap⟩, 10, some 40⟩, ⟨⟨1, .snap⟩, 20, some 30⟩]

example := each_in_its_turn (race {}) twoShouts 1 ⟨⟨1, .snap⟩, 20, some 30⟩ (by decide +kernel)

/-- The earliest shout that counts (by touch under `slap` and `grab`) is never late. It makes the
first action: it is wrong, or it has won, or it ties with just its rivals, which are all tied.

Rule: `snap.judge`, `snap.call`, `snap.tie`, `snap.slap`, `snap.grab` -/
def FirstIsNeverLate (judge : Judge) : Prop :=
  ∀ s shouts place shout, IsFirst s shouts place shout →
    ∃ action result, (judge s shouts).actions.head? = some action ∧
      (judge s shouts).results[place]? = some result ∧ result ≠ .late ∧
      TakesEffect s shout (Rivals s shouts shout) action result ∧
      ∀ elsewhere other, Counts s shouts elsewhere other → Rivals s shouts shout other →
        (judge s shouts).results[elsewhere]? = some .tied

private theorem Heard.stands (heard : Heard s shout) : StillStands s s shout.call :=
  ⟨heard.1, by have := heard.2; grind [IsVoid]⟩

theorem TakesEffect.not_late {join : Shout → Prop} {action : Action} {result : Result}
    (h : TakesEffect s shout join action result) : result ≠ .late := by
  grind [TakesEffect]

/-- The earliest shout that counts is never late. If it is right it wins, or ties as ruled.

Rule: `snap.judge`, `snap.call`, `snap.tie`, `snap.slap`, `snap.grab` -/
theorem first_is_never_late : FirstIsNeverLate State.judge := by
  intro s shouts place shout ⟨counts, first⟩
  obtain ⟨before, after, t, result, actions, given, earlier, -, run, -, effect, -⟩ :=
    each_in_its_turn s shouts place shout counts
  obtain rfl : before = [] := List.eq_nil_iff_forall_not_mem.2 fun action mem => by
    obtain ⟨_, other, too, sooner, -⟩ := earlier action mem
    exact sooner.asymm (first _ _ too (by rintro rfl; exact sooner.asymm sooner))
  obtain rfl : s = t := Option.some.inj run
  obtain ⟨action, head, effect⟩ := effect (by simp) counts.2.1.stands
  have same (other) : Rivals s shouts shout other ∧ StillStands s s other.call ↔
      Rivals s shouts shout other := and_iff_left_of_imp fun ⟨⟨_, too⟩, _⟩ => too.2.1.stands
  simp only [List.not_mem_nil, false_and, exists_false, not_false_iff, true_and, same] at effect
  refine ⟨action, result, actions ▸ head, given, effect.not_late, effect,
    fun _ other too rivals => ?_⟩
  obtain ⟨tie, -, calls⟩ := effect.2 ⟨other, rivals⟩
  obtain ⟨rest, rfl⟩ := List.head?_eq_some_iff.1 head
  simp [result_of_counts too, actions, fate, (calls _).2 (.inr ⟨other, rivals, rfl⟩), tie]

example := first_is_never_late (race { tie := some 10 }) twoShouts 0 ⟨⟨0, .snap⟩, 10, some 40⟩
  (by decide +kernel)

/-- If any shout is heard, one of them is the first.

Rule: `snap.judge` -/
theorem somebody_is_first (mem : shout ∈ shouts) (heard : Heard s shout) :
    ∃ place first, IsFirst s shouts place first := by
  obtain ⟨claim, rest, queue⟩ := List.exists_cons_of_ne_nil (queueOf_ne_nil mem heard)
  obtain ⟨place, first, counts, rfl⟩ := mem_queueOf.1 (queue ▸ .head _ : claim ∈ queueOf s shouts)
  refine ⟨place, first, counts, fun _ other too different => ?_⟩
  obtain same | later := List.mem_cons.1 (queue ▸ mem_queueOf.2 ⟨_, _, too, rfl⟩)
  · exact absurd (congrArg Claim.toShout same) different
  · have sorted := List.rel_of_pairwise_cons (queue ▸ @queueOf_sorted s shouts) later
    exact sorted

example := somebody_is_first (s := race {}) (shouts := twoShouts) (.head _) (by decide +kernel)

/-- Each shout gets one result. One that does not count is refused, void or repeated. Every call in
an action is that of a shout that counts.

Rule: `snap.judge` -/
def OthersDoNothing (judge : Judge) : Prop :=
  ∀ s shouts, (judge s shouts).results.length = shouts.length ∧
    (∀ place shout, shouts[place]? = some shout → ¬Counts s shouts place shout →
      (judge s shouts).results[place]? = some
        (if s.refusal (.call shout.call) ≠ none then .refused
          else if ¬Heard s shout then .void else .repeated)) ∧
    ∀ action ∈ (judge s shouts).actions, action.calls ≠ [] ∧
      ∀ call ∈ action.calls, ∃ place shout, Counts s shouts place shout ∧ shout.call = call

private theorem calls_ne_nil (s : State) (queue : List Claim) :
    ∀ action ∈ actionsOf s queue, action.calls ≠ [] := by
  match queue with
  | [] => simp [actionsOf, State.settle]
  | claim :: later =>
    have := List.length_filter_le (!s.tiesWith claim ·) later
    rw [actionsOf_cons]
    split
    · exact List.forall_mem_cons.2 ⟨by simp [calls_actionOf], calls_ne_nil _ _⟩
    · exact calls_ne_nil s later
termination_by queue.length

/-- Only shouts that count make actions.

Rule: `snap.judge` -/
theorem others_do_nothing : OthersDoNothing State.judge := by
  refine fun s shouts => ⟨by simp [results_eq], fun place shout given ignored => ?_,
    fun action mem => ⟨calls_ne_nil _ _ action mem, fun call made => ?_⟩⟩
  · simp [results_eq, given, resultOf, ignored]
  · obtain ⟨claim, mem, same⟩ := claim_of_action mem made
    obtain ⟨place, shout, counts, rfl⟩ := mem_queueOf.1 mem
    exact ⟨place, shout, counts, same⟩

example := (others_do_nothing (race {}) (twoShouts ++ twoShouts)).2.1 2 _ rfl (by decide +kernel)

end Spec.Snap
