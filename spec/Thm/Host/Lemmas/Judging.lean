import Thm.Host.Words
import Thm.Snap.First

/-! Which shouts the judge can do without: repeats, and for its first action the slow ones. -/

namespace Spec.Host

open Snap Judging List

variable {s : State} {shouts early late : List Shout} {shout lead : Shout} {claim : Claim}
  {bound : Int}

theorem Matters.heard (matters : Matters s shout) : Heard s shout := by
  simp only [Heard, isWrong_iff, isVoid_iff]
  grind

/-- Every shout is heard, and each seat's are listed in the order in which it made them. -/
structure Tidy (s : State) (shouts : List Shout) : Prop where
  heard : ∀ shout ∈ shouts, Heard s shout
  ordered : shouts.Pairwise fun first later =>
    first.call.seat = later.call.seat → first.atMs ≤ later.atMs

theorem Tidy.sublist (tidy : Tidy s shouts) (part : early <+ shouts) : Tidy s early :=
  ⟨fun _ mem => tidy.heard _ (part.subset mem), tidy.ordered.sublist part⟩

/-- The shout is the first that is listed for its seat. -/
abbrev Leads (shouts : List Shout) (shout : Shout) : Prop :=
  shouts.find? (·.call.seat = shout.call.seat) = some shout

private theorem Tidy.counts_of_leads (tidy : Tidy s shouts) (leads : Leads shouts shout) :
    ∃ place, Counts s shouts place shout := by
  obtain ⟨-, place, inside, rfl, first⟩ := find?_eq_some_iff_getElem.1 leads
  refine ⟨place, getElem?_eq_getElem inside, tidy.heard _ (getElem_mem inside), ?_⟩
  intro elsewhere other given same _
  obtain ⟨within, rfl⟩ := List.getElem?_eq_some_iff.1 given
  obtain before | rfl | after := Nat.lt_trichotomy elsewhere place
  · simpa [same] using first _ before
  · omega
  · have := pairwise_iff_getElem.1 tidy.ordered _ _ inside within after same.symm
    omega

private theorem Tidy.counts_iff (tidy : Tidy s shouts) :
    (∃ place, Counts s shouts place shout) ↔ Leads shouts shout := by
  refine ⟨fun ⟨_, counts⟩ => ?_, tidy.counts_of_leads⟩
  obtain ⟨first, found⟩ := Option.isSome_iff_exists.1 <|
    (find?_isSome (p := (·.call.seat = shout.call.seat))).2
      ⟨shout, mem_of_getElem? counts.1, decide_eq_true rfl⟩
  have same : first.call.seat = shout.call.seat := by simpa using find?_some found
  obtain ⟨_, too⟩ := tidy.counts_of_leads (shout := first) (by rwa [Leads, same])
  exact found.trans (congrArg some (counts.unique too same).2)

private def line (s : State) (shouts : List Shout) : List Claim := (queueOf s shouts).map unnumbered

private abbrev Sorted (s : State) (claims : List Claim) : Prop :=
  claims.Pairwise (Before s ·.toShout ·.toShout)

private theorem line_sorted : Sorted s (line s shouts) := pairwise_map.2 queueOf_sorted

private theorem actions_line : (s.judge shouts).actions = actionsOf s (line s shouts) :=
  (actionsOf_unnumbered ..).symm

private theorem Tidy.mem_line (tidy : Tidy s shouts) :
    claim ∈ line s shouts ↔ ∃ shout, Leads shouts shout ∧ claim = claimOf s shout 0 := by
  simp only [line, mem_map, mem_queueOf, ← tidy.counts_iff]
  constructor
  · rintro ⟨_, ⟨place, shout, counts, rfl⟩, rfl⟩; exact ⟨shout, ⟨place, counts⟩, rfl⟩
  · rintro ⟨shout, ⟨place, counts⟩, rfl⟩; exact ⟨_, ⟨place, shout, counts, rfl⟩, rfl⟩

private theorem Sorted.ext {one other : List Claim} (first : Sorted s one) (second : Sorted s other)
    (same : ∀ claim, claim ∈ one ↔ claim ∈ other) : one = other :=
  have distinct {claims} (sorted : Sorted s claims) : claims.Nodup :=
    sorted.imp fun before same => by subst same; exact before.asymm before
  Perm.eq_of_pairwise (fun _ _ _ _ before after => absurd after before.asymm) first second
    ((perm_ext_iff_of_nodup (distinct first) (distinct second)).2 same)

def firstOfEachSeat : List Shout → List Shout
  | [] => []
  | first :: later => first :: (firstOfEachSeat later).filter (·.call.seat ≠ first.call.seat)

theorem firstOfEachSeat_sublist (shouts : List Shout) : firstOfEachSeat shouts <+ shouts := by
  induction shouts with
  | nil => exact .slnil
  | cons first later ih => exact (filter_sublist.trans ih).cons_cons first

theorem find?_firstOfEachSeat (seat : Nat) :
    (firstOfEachSeat shouts).find? (·.call.seat = seat) = shouts.find? (·.call.seat = seat) := by
  induction shouts with
  | nil => rfl
  | cons first later ih =>
    by_cases same : first.call.seat = seat
    · simp [firstOfEachSeat, same]
    · simp only [firstOfEachSeat, find?_cons, same, decide_false, find?_filter, ← ih]
      congr 1
      grind

theorem tidy_firstOfEachSeat (heard : ∀ shout ∈ shouts, Heard s shout) :
    Tidy s (firstOfEachSeat shouts) := by
  refine ⟨fun _ mem => heard _ ((firstOfEachSeat_sublist _).subset mem), ?_⟩
  clear heard
  induction shouts with
  | nil => exact .nil
  | cons first later ih => exact .cons (by grind) (ih.filter _)

/-- Leaving out the repeats changes no action. -/
theorem Tidy.without_repeats (tidy : Tidy s shouts) :
    (s.judge (firstOfEachSeat shouts)).actions = (s.judge shouts).actions := by
  rw [actions_line, actions_line]
  refine congrArg _ (line_sorted.ext line_sorted fun claim => ?_)
  simp only [tidy.mem_line, (tidy_firstOfEachSeat tidy.heard).mem_line, Leads,
    find?_firstOfEachSeat]

/-- The first action comes of the claims that are no slower than `lead`, or could tie with it. -/
private theorem Tidy.first_of_quick (tidy : Tidy s shouts) (leads : Leads shouts lead)
    (quick : s.timeOf lead ≤ bound) :
    (s.judge shouts).actions.head? =
      (actionsOf s ((line s shouts).filter (·.time ≤ bound + withinMs s))).head? := by
  have mem := tidy.mem_line.2 ⟨lead, leads, rfl⟩
  have sorted := @line_sorted s shouts
  have claims := fun claim => (tidy.mem_line (claim := claim)).1
  rw [actions_line]
  generalize line s shouts = queue at mem sorted claims
  cases queue with
  | nil => cases mem
  | cons first later =>
    obtain ⟨shout, found, rfl⟩ := claims _ mem_cons_self
    have heard := tidy.heard _ (mem_of_find?_eq_some found)
    have stands : s.stands (claimOf s shout 0) :=
      stands_iff.2 ⟨heard.1, by have := heard.2; grind [isWrong_iff, isVoid_iff, claimOf], rfl⟩
    have quickest : (claimOf s shout 0).time ≤ s.timeOf lead := by
      obtain same | after := mem_cons.1 mem
      · exact same ▸ Int.le_refl _
      · exact (rel_of_pairwise_cons sorted after).elim Int.le_of_lt (Int.le_of_eq ·.1)
    have ties :
        (later.filter (·.time ≤ bound + withinMs s)).filter (s.tiesWith (claimOf s shout 0)) =
          later.filter (s.tiesWith (claimOf s shout 0)) := by
      rw [filter_filter]
      refine filter_congr fun other _ => Bool.and_eq_left_iff_imp.2 fun ties => ?_
      simp only [State.tiesWith, Bool.and_eq_true, Option.any_eq_true] at ties
      obtain ⟨-, within, variant, close⟩ := ties
      simp only [withinMs, variant, Option.getD_some, decide_eq_true_eq] at close ⊢
      omega
    rw [filter_cons_of_pos (by simp; omega)]
    simp only [actionsOf_cons, stands, if_true, head?_cons, actionOf, ties]

/-- Shouts too slow to tie with an earlier one do not change the first action. -/
theorem Tidy.first_without_slow (tidy : Tidy s (early ++ late)) (leads : Leads early lead)
    (quick : s.timeOf lead ≤ bound) (slow : ∀ shout ∈ late, bound + withinMs s < s.timeOf shout) :
    (s.judge early).actions.head? = (s.judge (early ++ late)).actions.head? := by
  have tidyEarly := tidy.sublist (sublist_append_left ..)
  have still {shout} (leads : Leads early shout) : Leads (early ++ late) shout := by
    simp [Leads, find?_append, leads]
  rw [tidyEarly.first_of_quick leads quick, tidy.first_of_quick (still leads) quick]
  refine congrArg (actionsOf s · |>.head?)
    (Sorted.ext (line_sorted.filter _) (line_sorted.filter _) fun claim => ?_)
  simp only [mem_filter, tidy.mem_line, tidyEarly.mem_line, decide_eq_true_eq]
  refine and_congr_left fun quick => exists_congr fun shout => and_congr_left ?_
  rintro rfl
  refine ⟨still, fun leads => ?_⟩
  obtain found | ⟨-, found⟩ := Option.or_eq_some_iff.1 (find?_append.symm.trans leads)
  · exact found
  · exact absurd (slow _ (mem_of_find?_eq_some found)) (Int.not_lt.2 quick)

theorem Tidy.shout_of_call {action : Action} {call : Call} (tidy : Tidy s shouts)
    (made : action ∈ (s.judge shouts).actions) (mem : call ∈ action.calls) :
    ∃ shout ∈ shouts, shout.call = call := by
  obtain ⟨claim, queued, rfl⟩ := claim_of_action (actions_line ▸ made) mem
  obtain ⟨shout, leads, rfl⟩ := tidy.mem_line.1 queued
  exact ⟨shout, mem_of_find?_eq_some leads, rfl⟩

/-- A call in the first action was no slower than any other, but for the closeness of a tie. -/
theorem Tidy.first_is_quick {action : Action} {call : Call} (tidy : Tidy s shouts)
    (leads : Leads shouts lead) (first : (s.judge shouts).actions.head? = some action)
    (mem : call ∈ action.calls) :
    ∃ shout ∈ shouts, shout.call = call ∧ s.timeOf shout ≤ s.timeOf lead + withinMs s := by
  rw [tidy.first_of_quick leads (Int.le_refl _)] at first
  obtain ⟨claim, kept, rfl⟩ := claim_of_action (mem_of_head? first) mem
  obtain ⟨queued, quick⟩ := mem_filter.1 kept
  obtain ⟨shout, found, rfl⟩ := tidy.mem_line.1 queued
  exact ⟨shout, mem_of_find?_eq_some found, rfl, of_decide_eq_true quick⟩

private theorem actionsOf_noFlip (s : State) : (queue : List Claim) → NoFlip (actionsOf s queue)
  | [] => by simp [NoFlip, actionsOf, State.settle]
  | claim :: later => by
    have := length_filter_le (!s.tiesWith claim ·) later
    rw [actionsOf_cons]
    split
    · exact forall_mem_cons.2 ⟨by grind [actionOf], actionsOf_noFlip _ _⟩
    · exact actionsOf_noFlip s later
termination_by queue => queue.length

theorem judge_noFlip (s : State) (shouts : List Shout) : NoFlip (s.judge shouts).actions :=
  actionsOf_noFlip _ _

theorem judge_acts (mem : shout ∈ shouts) (heard : Heard s shout) :
    Raced (s.judge shouts).actions := by
  obtain ⟨_, _, first⟩ := somebody_is_first mem heard
  obtain ⟨_, _, head, -⟩ := first_is_never_late _ _ _ _ first
  exact ⟨fun none => by simp [none] at head, judge_noFlip _ _⟩

/-- A free call has the result that the judge would give it alone. -/
theorem judge_free {result : Result} (accepted : s.refusal (.call shout.call) = none)
    (free : freeResult s shout = some result) : (s.judge [shout]).results = [result] := by
  refine ext_getElem? fun | _ + 1 => by simp [State.judge] | 0 => ?_
  unfold freeResult at free
  by_cases wrong : s.verdict shout.call = .wrong
  · have only {place other} (counts : Counts s [shout] place other) : other = shout := by
      simpa using mem_of_getElem? counts.1
    obtain ⟨_, _, -, given, -, effect, -⟩ := first_is_never_late s [shout] 0 shout
      ⟨⟨rfl, ⟨accepted, .inl (isWrong_iff.2 wrong)⟩, by grind⟩,
        fun _ _ counts => absurd (only counts)⟩
    have := (effect.1 fun _ ⟨⟨_, counts⟩, before, _⟩ => before.asymm (only counts ▸ before)).2.1
      (isWrong_iff.2 wrong)
    grind
  · have unheard : ¬Heard s shout := by simp only [Heard, isWrong_iff, isVoid_iff]; grind
    rw [(others_do_nothing s [shout]).2.1 0 shout rfl (unheard ·.2.1)]
    grind

end Spec.Host
