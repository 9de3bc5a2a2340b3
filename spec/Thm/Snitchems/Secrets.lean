import Thm.Snitchems.Legal
import Thm.Snitchems.Moves

/-! A seat learns nothing hidden from what it may play, and what it infers from a trail is true. -/

namespace Spec.Snitchems

open List

/-- Two positions that look alike to a seat refuse its plays alike, under the same rule. The other
position need not be reachable, so it may be one that was sampled from the view. -/
def RefusalsFromView (whyIllegal : State → Play → Option Refusal) : Prop :=
  ∀ {turns state other} (play : Play), Reachable turns state →
    view other play.seat = view state play.seat → whyIllegal other play = whyIllegal state play

/-- Two positions that look alike to a seat list the same plays for it, in the same order. -/
def PlaysFromView (legalActions : State → List Play) : Prop :=
  ∀ {turns state other} (seat : Nat), Reachable turns state → view other seat = view state seat →
    (legalActions other).filter (·.seat = seat) = (legalActions state).filter (·.seat = seat)

/-- Holding `card` would have forbidden the trail: it had a catch on that table, and under
`free-trail` it is the card trailed. `sample_state` deals no such card to the seat that trailed. -/
def Forbids (rules : Rules) (card : Card) (trail : Trail) : Prop :=
  (∃ taken, IsCatch rules trail.table card taken) ∧ (rules.freeTrail → card = trail.card)

/-- No seat holds a card that would have forbidden one of its trails that the view lists.

Rule: `snitchems.trail` -/
def TrailsTellTruth (view : State → Option Nat → View) : Prop :=
  ∀ {turns state} (viewer : Option Nat), Reachable turns state →
    ∀ trail ∈ (view state viewer).trails, ∀ card ∈ state.hand trail.seat,
      ¬Forbids (view state viewer).rules card trail

variable {state other : State} {turns seat : Nat} {rules : Rules} {table laid taken : List Card}
  {card : Card}

private theorem isCatch_congr (same : laid ~ table) :
    IsCatch rules laid card taken ↔ IsCatch rules table card taken := by
  simp only [IsCatch, IsMakeAndPair, IsPair, OnTable, subset_def, same.mem_iff]

private structure Alike (seat : Nat) (state other : State) : Prop where
  rules : other.rules = state.rules
  players : other.players = state.players
  over : other.over = state.over
  turn : state.over = false → other.turn = state.turn
  hand : other.hand seat ~ state.hand seat
  table : other.table ~ state.table

private theorem alike_of_view (same : view other seat = view state seat) :
    Alike seat state other := by
  simp only [view, View.mk.injEq, sortCards_eq_iff] at same
  obtain ⟨-, rules, players, -, turn, hand, -, -, table, -⟩ := same
  exact ⟨rules, players, by grind, by grind, hand, table⟩

private theorem Alike.catches (alike : Alike seat state other) (distinct : state.table.Nodup) :
    isAmong taken (catches other.rules other.table card) =
      isAmong taken (catches state.rules state.table card) := by
  rw [Bool.eq_iff_iff, isAmong_catches_iff (alike.table.symm.nodup distinct),
    isAmong_catches_iff distinct, alike.rules, isCatch_congr alike.table]

private theorem Alike.mayTrail (alike : Alike seat state other) (distinct : state.table.Nodup) :
    mayTrail other.rules other.table (other.hand seat) card =
      mayTrail state.rules state.table (state.hand seat) card := by
  have able : canCapture state.rules other.table = canCapture state.rules state.table := by
    funext card
    rw [Bool.eq_iff_iff, canCapture_iff (alike.table.symm.nodup distinct), canCapture_iff distinct]
    simp only [isCatch_congr alike.table]
  simp only [Snitchems.mayTrail, alike.rules, able]
  split <;> simp only [alike.hand.any_eq]

/-- Whether a seat's play is refused, and by which rule, depends on its view alone.

Rule: `snitchems.held`, `snitchems.must-capture` -/
theorem refusals_from_view : RefusalsFromView whyIllegal := by
  intro turns state other play reachable same
  have alike := alike_of_view same
  cases over : state.over
  · simp only [whyIllegal, refuseTurn, refuseUnheld, refuseCatch, refuseTrail, alike.over,
      alike.players, alike.turn over, alike.hand.mem_iff, alike.table.mem_iff,
      alike.catches reachable.distinct, alike.mayTrail reachable.distinct]
  · simp [whyIllegal, sharedRefusal, refuseOver, alike.over, over]

private theorem nodup_eraseDups : ∀ items : List (List Card), items.eraseDups.Nodup
  | [] => .nil
  | first :: rest => by
    have := length_filter_le (!· == first) rest
    rw [eraseDups_cons]
    exact nodup_cons.2 ⟨by simp, nodup_eraseDups _⟩
termination_by items => items.length

/-- Lists that hold the same catches are listed alike. -/
private theorem listed_congr {one other : List (List Card)}
    (same : ∀ taken, isAmong taken one = isAmong taken other) :
    sortBy catchBefore (one.map sortCards).eraseDups =
      sortBy catchBefore (other.map sortCards).eraseDups := by
  have sorted := sortBy_sorted catchBefore
    (fun _ _ _ first second =>
      decide_eq_true (List.le_trans (of_decide_eq_true first) (of_decide_eq_true second)))
    (fun _ _ => (List.le_total _ _).imp decide_eq_true decide_eq_true)
  have within {one other : List (List Card)} {taken : List Card}
      (same : ∀ taken, isAmong taken one = isAmong taken other)
      (mem : taken ∈ one.map sortCards) : taken ∈ other.map sortCards := by
    obtain ⟨found, listed, rfl⟩ := mem_map.1 mem
    simpa [sortCards_eq_iff] using isAmong_iff.1 (same _ ▸ isAmong_iff.2 ⟨found, listed, .rfl⟩)
  refine Perm.eq_of_pairwise (fun _ _ _ _ le ge => ?_) (sorted _) (sorted _)
    ((sortBy_perm ..).trans (.trans ?_ (sortBy_perm ..).symm))
  · exact (map_inj_right fun _ _ => Card.index_injective).1
      (List.le_antisymm (of_decide_eq_true le) (of_decide_eq_true ge))
  · refine (perm_ext_iff_of_nodup (nodup_eraseDups _) (nodup_eraseDups _)).2 fun _ => ?_
    simpa only [mem_eraseDups] using ⟨within same, within fun _ => (same _).symm⟩

/-- A seat's legal plays, and their order, depend on its view alone.

Rule: `snitchems.held`, `snitchems.must-capture` -/
theorem plays_from_view : PlaysFromView legalActions := by
  intro turns state other seat reachable same
  have alike := alike_of_view same
  have waits {state : State} (idle : ¬(state.over = false ∧ state.turn = seat)) :
      (legalActions state).filter (·.seat = seat) = [] := by
    refine filter_eq_nil_iff.2 fun play listed => ?_
    have ⟨turn, held, _⟩ := mem_legalActions.1 listed
    have := @over_iff state
    grind
  by_cases plays : state.over = false ∧ state.turn = seat
  · simp only [legalActions, alike.turn plays.1, plays.2, sortCards_eq_iff.2 alike.hand,
      alike.mayTrail reachable.distinct, listed_congr fun _ => alike.catches reachable.distinct]
  · rw [waits plays, waits (by have := alike.over; have := alike.turn; grind)]

private theorem Reachable.trails_hold (reachable : Reachable turns state) :
    ∀ trail ∈ state.trails, ∀ card ∈ state.hand trail.seat, ¬Forbids state.rules card trail := by
  induction reachable with
  | deal => nofun
  | @play turns state play reachable accepted ih =>
    have follows := moves_as_ruled reachable accepted
    by_cases ends : EndsDeal state play
    · simp [(follows.newDeal ends).2.2]
    obtain ⟨hands, -, trails⟩ := follows.withinDeal ends
    simp only [trails, hands, next_rules, mem_append, mem_ite_nil_right, mem_singleton]
    rintro trail noted card held
    have held : card ∈ state.hand trail.seat := by
      unfold handLeft at held
      split at held
      · exact mem_of_mem_erase held
      · exact held
    obtain earlier | ⟨trails, rfl⟩ := noted
    · exact ih trail earlier card held
    · exact fun ⟨able, free⟩ =>
        ((trail_accepted_iff reachable trails).1 accepted).2.2.2 card (by grind) able

/-- What a trail tells of a hand is true of it for the rest of the deal.

Rule: `snitchems.trail` -/
theorem trails_tell_truth : TrailsTellTruth view := by
  intro turns state viewer reachable shown listed card held
  obtain ⟨trail, noted, rfl⟩ := mem_map.1 listed
  simpa only [Forbids, view, isCatch_congr (sortCards_perm _)] using
    reachable.trails_hold trail noted card held

/-! ## Examples, and wrong models -/

/-- The first position of the sample, with seat 1's AS and the stock's KS changed round. -/
private def swapped : State :=
  sample {} 0 <| (fullDeck.set 3 ⟨.king, .spades⟩).set 51 ⟨.ace, .spades⟩

private def unheld : Play := ⟨0, ⟨.ace, .spades⟩, []⟩

private theorem swapped_alike : view swapped (some 0) = view (sample {} 0) (some 0) := by
  decide +kernel

example := refusals_from_view unheld (sample_reachable {} 0) swapped_alike

example := plays_from_view 0 (sample_reachable {} 0) swapped_alike

/-- Seat 1 has trailed AS beside 3D, and still holds 2C. -/
example :=
  trails_tell_truth (some 0) (sample_reachable {} 2) ⟨1, ⟨.ace, .spades⟩, [⟨.three, .diamonds⟩]⟩
    (by decide +kernel) ⟨.two, .clubs⟩ (by decide +kernel)

/-- Wrong: playing a card that is in the stock has a refusal of its own. -/
def tellingRefusals (state : State) (play : Play) : Option Refusal :=
  if play.card ∈ state.stock then some "snitchems.deal" else whyIllegal state play

theorem tellingRefusals_fails : ¬RefusalsFromView tellingRefusals := fun alike =>
  absurd (alike unheld (sample_reachable {} 0) swapped_alike) (by decide +kernel)

/-- Wrong: the list is backwards while the stock holds an ace. -/
def tellingOrder (state : State) : List Play :=
  if state.stock.any (·.rank = .ace) then (legalActions state).reverse else legalActions state

theorem tellingOrder_fails : ¬PlaysFromView tellingOrder := fun alike =>
  absurd (alike 0 (sample_reachable {} 0) swapped_alike) (by decide +kernel)

/-- Wrong: a trail is put down to the next seat. -/
def trailsOfNextSeat (state : State) (seat : Option Nat) : View :=
  let shown := view state seat
  { shown with
    trails := shown.trails.map fun trail => { trail with seat := leftOf state.players trail.seat } }

/-- Seat 0 has trailed AH beside 2C 3D, which seat 1's 2D could have taken from. -/
theorem trailsOfNextSeat_fails : ¬TrailsTellTruth trailsOfNextSeat := fun truthful =>
  truthful none (sample_reachable {} 5) ⟨1, ⟨.ace, .hearts⟩, [⟨.two, .clubs⟩, ⟨.three, .diamonds⟩]⟩
    (by decide +kernel) ⟨.two, .diamonds⟩ (by decide +kernel)
    ⟨(canCapture_iff (by decide)).1 (by decide +kernel), by decide +kernel⟩

end Spec.Snitchems
