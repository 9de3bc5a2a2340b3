import Spec.Snap.Game
import Thm.Snap.Lemmas.Seats

/-! What each move does to each hand, and when each action is accepted. -/

namespace Spec.Snap

variable {s t : State} {seat other : Nat} {hand : Hand} {prize : Prize} {call : Call}

/-! ## Hands -/

theorem hand_of_le (h : s.players ≤ seat) : s.hand seat = {} := by
  simp_all [State.hand, State.players]

theorem lt_of_holds (h : s.holds seat) : seat < s.players :=
  Nat.lt_of_not_le fun le => by simp [State.holds, State.held, hand_of_le le, Hand.size] at h

theorem holds_eq_false : s.holds seat = false ↔ s.hand seat = {} := by
  have (hand : Hand) : hand.size = 0 ↔ hand = {} := by cases hand; simp [Hand.size]
  rw [State.holds, decide_eq_false_iff_not, Nat.not_lt, Nat.le_zero, State.held, this]

theorem hand_setHand :
    (s.setHand seat hand).hand other =
      if other = seat ∧ seat < s.players then hand else s.hand other := by
  simp only [State.hand, State.setHand, State.players]
  grind

theorem hand_without :
    (s.without prize).hand seat =
      if seat ∈ prize.piles then { s.hand seat with pile := [] } else s.hand seat := by
  simp only [State.hand, State.without, List.getD_eq_getElem?_getD, List.getElem?_mapIdx]
  cases s.hands[seat]? <;> simp

@[simp] theorem players_setHand : (s.setHand seat hand).players = s.players := by
  simp [State.players, State.setHand]

@[simp] theorem players_without : (s.without prize).players = s.players := by
  simp [State.players, State.without]

theorem mem_clockwise : seat ∈ s.clockwise ↔ seat < s.players := by
  simp [State.clockwise, (seatsAfter_perm ..).mem_iff]

theorem clockwise_nodup : s.clockwise.Nodup := (seatsAfter_perm ..).nodup_iff.2 List.nodup_range

theorem holds_nextFlipper (h : s.nextFlipper = some seat) : s.holds seat := List.find?_some h

/-! ## A flip -/

@[simp] theorem rules_flip : (s.flip seat).rules = s.rules := by
  simp only [State.flip, State.turnUp]; split <;> rfl

@[simp] theorem pools_flip : (s.flip seat).pools = s.pools := by
  simp only [State.flip, State.turnUp]; split <;> rfl

@[simp] theorem players_flip : (s.flip seat).players = s.players := by
  simp only [State.flip, State.turnUp]; split <;> exact players_setHand

@[simp] theorem lastFlipper_flip : (s.flip seat).lastFlipper = some seat := rfl

theorem quiet_flip :
    (s.flip seat).quiet = if (s.flip seat).matchShows then 0 else s.quiet + 1 := rfl

theorem hand_flip :
    (s.flip seat).hand other =
      if other = seat ∧ seat < s.players then
        if s.rules.sharePile then { s.hand seat with stock := (s.hand seat).stock.drop 1 }
        else (s.hand seat).flip
      else s.hand other := by
  simp only [State.flip, State.turnUp]; split <;> exact hand_setHand

theorem Hand.flip_perm (hand : Hand) :
    (hand.flip.stock ++ hand.flip.pile).Perm (hand.stock ++ hand.pile) := by
  have recycled : (hand.recycle.stock ++ hand.recycle.pile).Perm (hand.stock ++ hand.pile) := by
    unfold Hand.recycle; split <;> simp_all [List.reverse_perm]
  refine .trans ?_ recycled
  unfold Hand.flip
  obtain ⟨_ | _, _⟩ := hand.recycle <;> simp

@[simp] theorem Hand.size_flip (hand : Hand) : hand.flip.size = hand.size := by
  simpa [Hand.size] using hand.flip_perm.length_eq

/-! ## Calls and ties -/

theorem matchShows_of_wins (h : s.verdict call = .wins prize) : s.matchShows := by
  cases shows : s.matchShows
  · have ⟨piles, pools⟩ : s.pileMatches = [] ∧ s.poolMatches = [] := by
      simpa [State.matchShows] using shows
    unfold State.verdict at h
    split at h <;> simp [State.snapVerdict, State.poolVerdict, State.animalVerdict, State.ownMatch,
      State.miss, *] at h
  · rfl

theorem payee_spec (h : s.payee seat = some other) : other ≠ seat ∧ s.isIn other := by
  simpa using List.find?_some h

/-- The state after a wrong call that costs the caller's pile. -/
def pilePaid (s : State) (caller : Nat) : State :=
  { s.setHand caller { s.hand caller with pile := [] } with
    pools := s.pools ++ [(s.hand caller).pile], quiet := 0 }

/-- The state after a wrong call that costs a card. -/
def cardPaid (s : State) (caller payee : Nat) : State :=
  let t := s.setHand caller { s.hand caller with stock := (s.hand caller).stock.drop 1 }
  { t.putUnder payee ((s.hand caller).stock.take 1) with quiet := 0 }

/-- The state after a tie for `prize`. -/
def pooled (s : State) (prize : Prize) : State :=
  { s.without prize with
    pools := (s.without prize).pools ++ [(s.winnings prize).reverse], lastIn := s.seatsIn }

theorem hand_pilePaid :
    (pilePaid s seat).hand other = (s.setHand seat { s.hand seat with pile := [] }).hand other :=
  rfl

theorem hand_cardPaid {payee : Nat} :
    (cardPaid s seat payee).hand other =
      ((s.setHand seat { s.hand seat with stock := (s.hand seat).stock.drop 1 }).putUnder payee
        ((s.hand seat).stock.take 1)).hand other := rfl

theorem hand_pooled : (pooled s prize).hand seat = (s.without prize).hand seat := rfl

/-! ## Acceptance -/

theorem refusal_eq_none {action : Action} :
    s.refusal action = none ↔
      s.over = false ∧ (action.isTie → s.rules.tie.isSome)
        ∧ (∀ seat ∈ action.seats, seat < s.players) ∧ s.ownRefusal action = none := by
  cases h : action.isTie <;>
    simp [State.refusal, sharedRefusal, refuseOver, refuseAction, refuseSeat, h,
      Option.isSome_iff_ne_none, and_assoc]

theorem flip_accepted :
    s.refusal (.flip seat) = none ↔ s.over = false ∧ s.nextFlipper = some seat := by
  have := @holds_nextFlipper s seat
  have := @lt_of_holds s seat
  simp [refusal_eq_none, State.ownRefusal, Action.seats, Action.calls, Action.isTie]
  grind [State.isIn]

theorem call_accepted :
    s.refusal (.call call) = none ↔
      s.over = false ∧ call.seat < s.players ∧ s.isIn call.seat ∧ call.word ∈ s.words := by
  simp [refusal_eq_none, State.ownRefusal, Action.seats, Action.calls, Action.isTie]
  grind

theorem tie_accepted {calls : List Call} (variant : s.rules.tie.isSome) (ties : s.ties calls)
    (each : ∀ call ∈ calls, s.refusal (.call call) = none) : s.refusal (.tie calls) = none := by
  have : calls ≠ [] := by rintro rfl; simp [State.ties] at ties
  obtain ⟨first, mem⟩ := List.exists_mem_of_ne_nil _ this
  simp only [call_accepted] at each
  simp [refusal_eq_none, State.ownRefusal, Action.seats, Action.calls]
  grind

/-- Everything that an accepted action can do. -/
inductive Step (s : State) : State → Prop
  | nothing : Step s s
  | flip {seat : Nat} : s.nextFlipper = some seat → Step s (s.flip seat)
  | collect {seat : Nat} (prize : Prize) :
    seat < s.players → s.isIn seat → Step s (s.collect seat prize)
  | pile {seat : Nat} : seat < s.players → s.rules.sharePile = false → Step s (pilePaid s seat)
  | card {seat payee : Nat} :
    seat < s.players → s.rules.sharePile → s.isIn payee → Step s (cardPaid s seat payee)
  | tie (prize : Prize) : Step s (pooled s prize)

theorem step_of_accepted {action : Action} (h : s.refusal action = none) :
    Step s (s.perform action) := by
  cases action with
  | flip seat => exact .flip (flip_accepted.1 h).2
  | call call =>
    obtain ⟨-, seated, isIn, -⟩ := call_accepted.1 h
    simp only [State.perform, State.call, State.forfeitCard, State.forfeitPile]
    repeat' split
    · exact .collect _ seated isIn
    · exact .card seated ‹_› (payee_spec ‹_›).2
    · exact .nothing
    · exact .nothing
    · exact .pile seated (Bool.eq_false_iff.2 ‹_›)
    · exact .nothing
  | tie calls =>
    simp only [State.perform, State.tie]
    split
    · exact .nothing
    · exact .tie _

theorem run_cons {action : Action} {rest : List Action} (h : s.refusal action = none) :
    s.run (action :: rest) = (s.perform action).run rest := by
  simp [State.run, State.apply, h]

/-- What holds of a state and is kept by every accepted action holds after any run. -/
theorem run_induction {P : State → Prop} {actions : List Action} (run : s.run actions = some t)
    (start : P s) (step : ∀ s action, P s → s.refusal action = none → P (s.perform action)) :
    P t := by
  induction actions generalizing s with
  | nil => exact Option.some.inj run ▸ start
  | cons action rest ih =>
    by_cases h : s.refusal action = none
    · exact ih (run_cons h ▸ run) (step _ _ start h)
    · simp [State.run, State.apply, h] at run

/-! ## The shape of a reachable state -/

theorem Reachable.lastFlipper_lt (h : Reachable s) :
    ∀ seat, s.lastFlipper = some seat → seat < s.players := by
  induction h with
  | deal => simp [Snap.deal]
  | @step s action _ accepted ih =>
    generalize s.perform action = t, step_of_accepted accepted = step
    cases step with
    | flip next => simpa using lt_of_holds (holds_nextFlipper next)
    | _ =>
      simpa [State.collect, State.putUnder, State.setHand, State.without, State.players, pilePaid,
        cardPaid, pooled] using ih

theorem Step.rules (step : Step s t) : t.rules = s.rules := by
  cases step with
  | flip => exact rules_flip
  | _ => rfl

theorem Reachable.no_piles (h : Reachable s) (shared : s.rules.sharePile) :
    ∀ seat, (s.hand seat).pile = [] := by
  induction h with
  | deal =>
    intro seat
    simp only [Snap.deal, State.hand, List.getD_eq_getElem?_getD, List.getElem?_map]
    cases (List.range _)[seat]? <;> rfl
  | @step s action _ accepted ih =>
    have step := step_of_accepted accepted
    generalize s.perform action = t at *
    rw [step.rules] at shared
    have := ih shared
    cases step <;>
      grind [hand_flip, State.collect, State.putUnder, hand_setHand, hand_without, hand_pilePaid,
        hand_cardPaid, hand_pooled]

end Spec.Snap
