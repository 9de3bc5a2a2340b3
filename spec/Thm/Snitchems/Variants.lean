import Thm.Snitchems.Plays

/-! What each variant promises. That of `free-trail` is `must_capture_free_trail`, in
`Thm.Snitchems.Plays`. -/

namespace Spec.Snitchems

open List

/-- Every variant of `rules` is in `more`. -/
abbrev Rules.Within (rules more : Rules) : Prop :=
  (rules.anyPairs → more.anyPairs) ∧ (rules.groups → more.groups) ∧
    (rules.freeTrail → more.freeTrail)

/-- The same position under other rules. -/
def State.under (state : State) (rules : Rules) : State := { state with rules }

/-- The game is on, and the seat to play holds the card. -/
abbrev MayPlayCard (state : State) (play : Play) : Prop :=
  outcome state = none ∧ play.seat = state.turn ∧ play.card ∈ state.hand play.seat

/-- A play that is accepted is still accepted with more variants.

Rule: `snitchems.any-pairs`, `snitchems.groups`, `snitchems.free-trail` -/
def VariantsOnlyAdd (whyIllegal : State → Play → Option Refusal) : Prop :=
  ∀ {turns state play more}, Reachable turns state → state.rules.Within more →
    whyIllegal state play = none → whyIllegal (state.under more) play = none

/-- Under `any-pairs`, any non-empty choice of the table's cards may be paired: of the played card's
rank, or of the 8s (or 10s) beside a group that makes 8 (or 10).

Rule: `snitchems.any-pairs` -/
def AnyPairsMayBeTaken (whyIllegal : State → Play → Option Refusal) : Prop :=
  ∀ {turns state play}, Reachable turns state → state.rules.anyPairs → MayPlayCard state play →
    OnTable state.table play.taken →
    ∀ (group chosen : List Card) (rank : Rank), play.taken ~ group ++ chosen → chosen ≠ [] →
      (∀ card ∈ chosen, card.rank = rank) →
      group = [] ∧ rank = play.card.rank ∨
        Makes 8 play.card group ∧ rank = .eight ∨ Makes 10 play.card group ∧ rank = .ten →
      whyIllegal state play = none

/-- Under `groups`, once 8 (or 10) is made, any further separate groups of that total may be taken
too.

Rule: `snitchems.groups` -/
def FurtherGroupsMayBeTaken (whyIllegal : State → Play → Option Refusal) : Prop :=
  ∀ {turns state play}, Reachable turns state → state.rules.groups → MayPlayCard state play →
    OnTable state.table play.taken →
    ∀ (total : Nat) (group : List Card) (further : List (List Card)), total = 8 ∨ total = 10 →
      play.taken ~ group ++ further.flatten → Makes total play.card group →
      (∀ other ∈ further, IsGroup total other) → whyIllegal state play = none

variable {state : State} {play : Play} {turns : Nat} {rules more : Rules} {table taken : List Card}
  {card : Card}

private theorem IsCatch.widen (shape : IsCatch rules table card taken)
    (pairs : rules.anyPairs → more.anyPairs) (groups : rules.groups → more.groups) :
    IsCatch more table card taken := by
  have pair {rank paired} (pair : IsPair rules table rank paired) : IsPair more table rank paired :=
    ⟨pair.1, pair.2.1, fun all => pair.2.2 (by grind)⟩
  refine ⟨shape.1, shape.2.imp pair (.imp_right ?_)⟩
  rintro ⟨total, rank, group, further, paired, target, parts, makes, each, paired', rest⟩
  exact ⟨total, rank, group, further, paired, target, parts, makes,
    fun _ mem => (each _ mem).imp_left groups, paired'.imp_right pair, rest⟩

/-- No variant changes whether a card can capture. -/
private theorem canCapture_under (distinct : table.Nodup) (rules more : Rules) :
    canCapture rules table = canCapture more table := by
  suffices ∀ rules more card, canCapture rules table card → canCapture more table card from
    funext fun _ => Bool.eq_iff_iff.2 ⟨this _ _ _, this _ _ _⟩
  intro rules more card able
  obtain ⟨taken, on, pair | make | ⟨total, _, group, _, _, target, parts, makes, -⟩⟩ :=
    (canCapture_iff distinct).1 able
  · obtain ⟨mate, mem⟩ := exists_mem_of_ne_nil _ pair.1
    exact canCapture_of_rank distinct (on.2 mem) (pair.2.1 _ mem)
  · exact (canCapture_iff distinct).2 ⟨taken, on, .inr (.inl make)⟩
  · refine (canCapture_iff distinct).2
      ⟨group, (onTable_append.1 (onTable_append.1 (on.perm parts)).1).1, .inr (.inl ?_)⟩
    grind [IsMake]

private theorem accepted_under (distinct : state.table.Nodup) (more : Rules) :
    whyIllegal (state.under more) play = none ↔
      state.over = false ∧ play.seat < state.players ∧ play.seat = state.turn ∧
      (play.card ∈ state.hand play.seat ∧ ∀ card ∈ play.taken, card ∈ state.table) ∧
      (play.taken ≠ [] → IsCatch more state.table play.card play.taken) ∧
      (play.taken = [] → ∀ card ∈ if more.freeTrail then [play.card] else state.hand play.seat,
        ¬canCapture {} state.table card) := by
  rw [← isAmong_catches_iff distinct, canCapture_under distinct {} more, accepted_iff]
  simp only [mayTrail, Bool.not_eq_true', any_eq_false]
  rfl

/-- `any-pairs`, `groups` and `free-trail` only add plays.

Rule: `snitchems.any-pairs`, `snitchems.groups`, `snitchems.free-trail` -/
theorem variants_only_add : VariantsOnlyAdd whyIllegal := by
  intro turns state play more reachable ⟨pairs, groups, free⟩ accepted
  obtain ⟨on, inside, turn, held, shape, idle⟩ :=
    (accepted_under reachable.distinct state.rules).1 accepted
  exact (accepted_under reachable.distinct more).2 ⟨on, inside, turn, held,
    fun some => (shape some).widen pairs groups,
    fun trails card mem => idle trails card (by grind)⟩

example :=
  variants_only_add (more := ⟨true, true, true⟩) (sample_reachable {} 0) (by decide +kernel)
    (play := samplePlay {} 0) (by decide +kernel)

/-- `any-pairs` and `groups` change no trail.

Rule: `snitchems.any-pairs`, `snitchems.groups` -/
theorem same_trails (reachable : Reachable turns state) (trails : play.taken = [])
    (anyPairs groups : Bool) :
    whyIllegal (state.under { state.rules with anyPairs, groups }) play = none ↔
      whyIllegal state play = none := by
  refine Iff.trans ?_ (accepted_under reachable.distinct state.rules).symm
  simp [accepted_under reachable.distinct, trails]

example := same_trails (sample_reachable {} 1) (play := samplePlay {} 1) (by decide +kernel)

/-- `free-trail` changes no capture.

Rule: `snitchems.free-trail` -/
theorem same_captures (captures : play.taken ≠ []) (freeTrail : Bool) :
    whyIllegal (state.under { state.rules with freeTrail }) play = whyIllegal state play := by
  have same : catches { state.rules with freeTrail } = catches state.rules := rfl
  simp only [whyIllegal, refuseTrail, refuseCatch, ne_eq, captures, not_false_eq_true, true_or,
    if_true, State.under, same]
  rfl

example := same_captures (state := sample {} 0) (play := samplePlay {} 0) (by decide +kernel)

/-- No variant changes what a play does.

Rule: `snitchems.any-pairs`, `snitchems.groups`, `snitchems.free-trail` -/
theorem same_moves (state : State) (play : Play) (rules : Rules) :
    next (state.under rules) play = (next state play).under rules := by
  have played : midTurn (state.under rules) play = (midTurn state play).under rules := by
    unfold midTurn; split <;> rfl
  rw [next_eq, next_eq, played]
  generalize midTurn state play = middle
  cases capturer : middle.lastCapturer <;> cases over : middle.hands.all (·.isEmpty) <;>
    cases empty : middle.stock.isEmpty <;>
    simp only [endTurn, sweep, redeal, State.under, capturer, over, empty, if_true, if_false,
      Bool.false_eq_true]

/-- Wherever cards are taken by pairing, `any-pairs` allows any non-empty choice of them.

Rule: `snitchems.any-pairs` -/
theorem any_pairs_promise : AnyPairsMayBeTaken whyIllegal := by
  intro turns state play reachable variant ⟨on, turn, held⟩ laid group chosen rank parts some ranks
    way
  have pair : IsPair state.rules state.table rank chosen := ⟨some, ranks, by simp [variant]⟩
  have shape : IsCatch state.rules state.table play.card play.taken := by
    obtain ⟨rfl, rfl⟩ | way := way
    · exact ⟨laid, .inl (pair.perm parts.symm)⟩
    obtain ⟨total, makes, target⟩ : ∃ total, Makes total play.card group ∧
        (total = 8 ∧ rank = .eight ∨ total = 10 ∧ rank = .ten) := by grind
    exact ⟨laid, .inr (.inr
      ⟨total, rank, group, [], chosen, target, by simpa, makes, nofun, .inr pair, some⟩)⟩
  exact (one_capture reachable shape.ne_nil).2 ⟨on, turn, held, shape⟩

/-- `groups` allows any further groups of the total that was made.

Rule: `snitchems.groups` -/
theorem groups_promise : FurtherGroupsMayBeTaken whyIllegal := by
  intro turns state play reachable variant ⟨on, turn, held⟩ laid total group further target parts
    makes each
  have shape : IsCatch state.rules state.table play.card play.taken := by
    by_cases none : further.flatten = []
    · have makes := makes.perm (other := play.taken) (by simpa [none] using parts.symm)
      exact ⟨laid, .inr (.inl (by grind [IsMake]))⟩
    · exact ⟨laid, .inr (.inr ⟨total, if total = 8 then .eight else .ten, group, further, [],
        by grind, by simpa, makes, fun _ mem => ⟨variant, each _ mem⟩, .inl rfl,
        by rwa [append_nil]⟩)⟩
  exact (one_capture reachable shape.ne_nil).2 ⟨on, turn, held, shape⟩

/-! ## Examples, and wrong models -/

/-- Seat 0 holds AC and 7S, and the table is 7C 7D 5C 3C. -/
private def stacked : List Card :=
  let top : List Card := [⟨.ace, .clubs⟩, ⟨.seven, .spades⟩] ++ Suit.all.map (⟨.king, ·⟩) ++
    [⟨.seven, .clubs⟩, ⟨.seven, .diamonds⟩, ⟨.five, .clubs⟩, ⟨.three, .clubs⟩]
  top ++ without fullDeck top

private theorem stacked_reachable (rules : Rules) : Reachable 0 (sample rules 0 stacked) :=
  sample_reachable rules 0 stacked ⟨by decide +kernel, nofun⟩

private def oneSeven : Play := ⟨0, ⟨.seven, .spades⟩, [⟨.seven, .clubs⟩]⟩

private def twoGroups : Play :=
  ⟨0, ⟨.ace, .clubs⟩, [⟨.seven, .clubs⟩, ⟨.five, .clubs⟩, ⟨.three, .clubs⟩]⟩

instance : Decidable (OnTable table taken) := by unfold OnTable; infer_instance

instance {total : Nat} : Decidable (AddsUp total taken) := by unfold AddsUp; infer_instance

instance {total : Nat} : Decidable (IsGroup total taken) := by unfold IsGroup; infer_instance

example :=
  any_pairs_promise (stacked_reachable { anyPairs := true }) (play := oneSeven) rfl
    (by decide +kernel) (by decide +kernel) [] _ .seven .rfl (by decide) (by decide)
    (.inl ⟨rfl, rfl⟩)

example :=
  groups_promise (stacked_reachable { groups := true }) (play := twoGroups) rfl (by decide +kernel)
    (by decide +kernel) 8 (twoGroups.taken.take 1) [twoGroups.taken.drop 1] (.inl rfl) .rfl
    ⟨by decide, by decide⟩ (by decide)

/-- Wrong: the variants have no effect. -/
def ignoringVariants (state : State) : Play → Option Refusal := whyIllegal (state.under {})

theorem ignoringVariants_fails :
    ¬AnyPairsMayBeTaken ignoringVariants ∧ ¬FurtherGroupsMayBeTaken ignoringVariants := by
  refine ⟨fun promise => ?_, fun promise => ?_⟩
  · exact absurd (promise (stacked_reachable { anyPairs := true }) (play := oneSeven) rfl
      (by decide +kernel) (by decide +kernel) [] _ .seven .rfl (by decide) (by decide)
      (.inl ⟨rfl, rfl⟩)) (by decide +kernel)
  · exact absurd (promise (stacked_reachable { groups := true }) (play := twoGroups) rfl
      (by decide +kernel) (by decide +kernel) 8 (twoGroups.taken.take 1) [twoGroups.taken.drop 1]
      (.inl rfl) .rfl ⟨by decide, by decide⟩ (by decide)) (by decide +kernel)

/-- Wrong: under `any-pairs` a catch is a single card. -/
def singleCatches (state : State) (play : Play) : Option Refusal :=
  if state.rules.anyPairs ∧ 1 < play.taken.length then some "snitchems.one-capture"
  else whyIllegal state play

theorem singleCatches_fails : ¬VariantsOnlyAdd singleCatches := fun adds =>
  absurd (adds (more := { anyPairs := true }) (sample_reachable {} 0) (by decide +kernel)
    (play := samplePlay {} 0) (by decide +kernel)) (by decide +kernel)

end Spec.Snitchems
