import Thm.Host.Lemmas.Run

/-! Each message is answered once, and each shout with the result that is its due. -/

namespace Spec.Host

open Snap List

def Arrival.action? (arrival : Arrival) : Option Action :=
  match arrival.message with
  | .shout shout => some (.call shout.call)
  | .flip seat => some (.flip seat)
  | .tick => none

def Answer.action : Answer → Action
  | .judged call _ => .call call
  | .refused action _ => action

/-- Once the host waits for nothing, each shout and each flip that was sent has had one answer, but
for a flip that is `made`. -/
def OneAnswerEach (host : Host) : Prop :=
  ∀ pos schedule, (host pos schedule).deadline = none →
    ∃ made, (made = [] ∨ ∃ seat, made = [.flip seat] ∧ (host pos schedule).actions = made) ∧
      (host pos schedule).answers.map (·.action) ++ made ~ schedule.filterMap Arrival.action?

/-- When a race ends, each shout in it is told the judge's result.

Rule: `snap.judge` -/
def AnswersAsJudged (host : Host) : Prop :=
  ∀ pos schedule, InOrder schedule → Raced (host pos schedule).actions →
    ∀ ruled ∈ ruling pos schedule, .judged ruled.1 ruled.2 ∈ (host pos schedule).answers

/-- The answer to a shout that does not join the window, while the position stands. A free call has
the result that the judge would give it alone. -/
def dueAtOnce (pos : Position) (before : List Arrival) (arrived : Arrived) : Option Answer :=
  let call := arrived.shout.call
  match pos.state.refusal (.call call) with
  | some rule => some (.refused (.call call) rule)
  | none =>
    if call.seat ∈ (inTime pos (racing pos before)).map (·.seat) then some (.judged call .repeated)
    else if Excused pos (sent before) arrived then some (.judged call .late)
    else if Matters pos.state arrived.shout then none
    else (pos.state.judge [arrived.shout]).results.head?.map (.judged call)

/-- The answer to a shout once the position has passed with these actions. It is late, unless its
seat was in the race: then the same call gets its result again, and another is a repeat. -/
def dueAfterwards (pos : Position) (before : List Arrival) (actions : List Action) (call : Call) :
    Answer :=
  match (if NoFlip actions then ruling pos before else []).find? (·.1.seat == call.seat) with
  | some (first, result) => .judged call (if first = call then result else .repeated)
  | none => .judged call .late

/-- Any shout that does not join the window gets its due answer at once. Beside a mere tick at that
age, it changes no action and no deadline. -/
def OthersAreAnswered (host : Host) : Prop :=
  ∀ pos before age shout answer, InOrder (before ++ [⟨age, .tick⟩]) →
    let ticked := host pos (before ++ [⟨age, .tick⟩])
    let heard := host pos (before ++ [⟨age, .shout shout⟩])
    (if ticked.actions = [] then dueAtOnce pos before ⟨age, shout⟩
      else some (dueAfterwards pos before ticked.actions shout.call)) = some answer →
    heard.answers = ticked.answers ++ [answer] ∧ heard.actions = ticked.actions ∧
      heard.deadline = ticked.deadline

/-- A flip is refused at once if the position has passed, if the rules refuse it, or if one waits
already. Otherwise it gets no answer then, nor when it is made. -/
def FlipsAreAnswered (host : Host) : Prop :=
  ∀ pos before age seat, InOrder (before ++ [⟨age, .tick⟩]) →
    let ticked := host pos (before ++ [⟨age, .tick⟩])
    let refusal :=
      if ticked.actions ≠ [] then some "host.stale"
      else (pos.state.refusal (.flip seat)).or
        (if flipsAsked pos before ≠ [] then some "host.repeated" else none)
    (host pos (before ++ [⟨age, .flip seat⟩])).answers =
        ticked.answers ++ refusal.toList.map (.refused (.flip seat)) ∧
      (¬Raced ticked.actions → ticked.answers = (host pos before).answers)

/-- Each shout of a race is told what the judge ruled.

Rule: `snap.judge` -/
theorem answers_as_judged : AnswersAsJudged host :=
  fun _ _ ordered raced _ mem => (of_raced ordered raced).2.2.subset (mem_map_of_mem mem)

theorem others_are_answered : OthersAreAnswered host := by
  intro pos before age shout answer ordered
  obtain ⟨ordered, after⟩ := ordered.last
  simp only [host, run_snoc, Race.step, Race.take, expire_expire, believe_eq]
  obtain ⟨stands, early, same⟩ | ⟨_, -, -, passed⟩ := (run_stage pos ordered).expire after
  · rw [same, if_pos stands.actions]
    generalize run .. = race at *
    intro due
    obtain ⟨grace, heard⟩ : ∃ grace, race.hear pos pos.state.judge age (counted pos ⟨age, shout⟩) =
        { race.tell answer with grace } := by
      refine ⟨(race.hear pos pos.state.judge age (counted pos ⟨age, shout⟩)).grace, ?_⟩
      have free := @judge_free pos.state shout
      simp only [dueAtOnce, ← hasShouted_counted (pos := pos), ← toJudge.eq_1, ← stands.shouts,
        matters_iff] at due
      rw [stands.hear_eq]
      by_cases excused : Excused pos (sent before) ⟨age, shout⟩
      case' pos => rw [if_pos excused] at due ⊢
      case' neg => rw [if_neg excused] at due ⊢
      all_goals (repeat' split) <;> simp_all [Race.tell]
    rw [heard, show Race.expire { race.tell answer with grace } pos _ age = _ from if_neg early]
    exact ⟨rfl, rfl, rfl⟩
  · rw [if_neg passed.actions]
    generalize Race.expire (run ..) .. = race at *
    rw [Race.hear, if_pos passed.passed, expire_passed (race := race.tell _) passed.passed]
    rintro ⟨⟩
    refine ⟨congrArg (race.answers ++ [·]) ?_, rfl, rfl⟩
    cases passed with
    | flipped _ passed none =>
      simp [dueAfterwards, actions_flipped passed none, NoFlip, Race.lateResult, Race.results, none]
    | judged passed shouts some =>
      rw [dueAfterwards, actions_judged passed shouts some, if_pos (judge_noFlip _ _),
        Race.lateResult, Race.results, shouts, ← ruling, call_counted]
      cases find? .. <;> rfl

variable {pos : Position} {race : Race}

private theorem answers_expire {age : Nat} (quiet : race.shouts = [] ∨ ¬race.isDue pos age) :
    (race.expire pos pos.state.judge age).answers = race.answers := by
  grind [Race.expire, Race.close]

theorem flips_are_answered : FlipsAreAnswered host := by
  intro pos before age seat ordered
  obtain ⟨ordered, after⟩ := ordered.last
  simp only [host, run_snoc, Race.step, Race.take, expire_expire]
  have stage := (run_stage pos ordered).expire (age := age) after
  generalize run .. = race at *
  obtain ⟨stands, early, same⟩ | ⟨_, -, -, passed⟩ := stage
  · rw [same, if_neg (not_not_intro stands.actions)]
    refine ⟨(answers_expire ?_).trans ?_, fun _ => rfl⟩
    · simp only [Race.ask, Race.tell, Race.isDue, Race.deadline] at early ⊢
      (repeat' split) <;> grind
    · simp only [Race.ask, stands.passed, stands.flipDue, Race.progress]
      cases pos.state.refusal (.flip seat) <;> cases flipsAsked pos before <;> simp [Race.tell]
  · rw [if_pos passed.actions, Race.ask, if_pos passed.passed,
      expire_passed (race := Race.tell ..) passed.passed]
    refine ⟨rfl, fun unraced => answers_expire (.inl ?_)⟩
    cases passed with
    | flipped _ _ none => grind [Race.expire, Race.close]
    | judged passed shouts some =>
      exact (unraced (actions_judged passed shouts some ▸ raced_toJudge some)).elim

/-- What was sent and has had no answer. -/
private def unanswered (pos : Position) (race : Race) : List Action :=
  if race.passed ∧ race.shouts ≠ [] then []
  else race.shouts.map (.call ·.call) ++ if race.flipDue.isSome then [.flip pos.flipper] else []

private def tally (pos : Position) (race : Race) (action : Action) : Nat :=
  count action (race.answers.map (·.action) ++ unanswered pos race)

private theorem tally_expire {age : Nat} :
    tally pos (race.expire pos pos.state.judge age) = tally pos race := by
  by_cases passed : race.passed
  · rw [expire_passed passed]
  have calls : (race.results pos.state.judge).map (Action.call ·.1) =
      race.shouts.map (.call ·.call) := by
    have := congrArg (map Action.call) <| map_fst_zip (l₁ := race.shouts.map (·.call))
      (l₂ := (pos.state.judge race.shouts).results) (by simp [State.judge])
    simpa [Function.comp_def, Race.results] using this
  funext action
  unfold Race.expire Race.close
  repeat' split
  all_goals simp_all [tally, unanswered, Function.comp_def, Answer.action]

private theorem tally_take (arrival : Arrival) (action : Action) :
    tally pos (race.take pos pos.state.judge arrival) action =
      tally pos race action + count action arrival.action?.toList := by
  obtain ⟨age, shout | seat | _⟩ := arrival
  · simp only [Race.take, Race.hear, Arrival.action?]
    repeat' split
    all_goals
      simp [tally, unanswered, Race.tell, Race.gather, Answer.action, Timing.believe, count_cons, *]
      omega
  · have turn := @flip_accepted_iff seat pos.state
    simp only [Race.take, Race.ask, Arrival.action?]
    repeat' split
    all_goals
      simp_all [tally, unanswered, Race.tell, Answer.action, Position.flipper, count_cons]
      omega
  · rfl

theorem one_answer_each : OneAnswerEach host := by
  intro pos schedule resting
  refine ⟨unanswered pos (run pos pos.state.judge schedule), ?_, perm_iff_count.2 fun action => ?_⟩
  · simp only [host, Race.progress, Race.deadline, unanswered] at resting ⊢
    generalize run .. = race at *
    cases passed : race.passed <;> cases shouts : race.shouts <;> cases asked : race.flipDue <;>
      simp_all
  · show tally pos (run pos pos.state.judge schedule) action = _
    clear resting
    induction schedule using snoc_induction with
    | nil => rfl
    | snoc before last ih =>
      rw [run_snoc, Race.step, tally_expire, tally_take, tally_expire, ih, filterMap_append,
        count_append, filterMap_cons]
      cases last.action? <;> rfl

end Spec.Host
