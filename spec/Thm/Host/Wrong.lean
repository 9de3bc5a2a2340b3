import Thm.Host.Cases

/-! Wrong hosts, each with a schedule on which it breaks a statement that the model meets. -/

namespace Spec.Host.Wrong

open Snap

/-! ## Unfair hosts -/

/-- The first shout to arrive wins. -/
def firstToArrive : Host := fun pos schedule =>
  { host pos schedule with
    actions := (pos.state.judge (((racing pos schedule).take 1).map (·.shout))).actions }

theorem firstToArrive_fair : ¬FirstActionIsFair firstToArrive := fun claim =>
  absurd (claim aces quickButFar _ (by decide) quickButFar_made (by decide +kernel)
    (by decide +kernel) (by decide +kernel) (by run_race firstToArrive)) (by run_race firstToArrive)

theorem firstToArrive_judges : ¬JudgesThoseInTime firstToArrive := fun claim =>
  absurd (claim aces quickButFar (by decide) (by run_race firstToArrive))
    (by run_race firstToArrive)

/-- Every claimed time is believed. -/
def trusting : Host := fun pos schedule =>
  { host pos schedule with
    actions := (pos.state.judge ((inTime pos (racing pos schedule)).map (·.shout))).actions }

theorem trusting_lie : ¬LieGainsLittle trusting := fun claim =>
  claim aces (lying 781) ⟨310, says 2 300⟩ 1 20 781 (by decide) (by decide) (by decide +kernel)
    (by decide +kernel) (by decide +kernel) (by run_race trusting)

/-- Neither a flip nor a shout that is sent ahead of its time leaves the others time to react. -/
def hasty : Host := fun pos => host { pos with timing.reactMs := 0 }

theorem hasty_covers : ¬NoFlipCoversCall hasty := fun claim =>
  absurd (claim aces quickButFar (by decide) (by decide +kernel) ⟨710, says 1 700⟩
    (by decide +kernel) (by decide) (.inl (by decide))) (by run_race hasty)

theorem hasty_flips : ¬FlipsOnlyIfFirst hasty := fun claim => by
  obtain ⟨-, asked, -, -, -, -, due⟩ := claim aces quickButFar (by decide) (by run_race hasty)
  have := due ⟨710, says 1 700⟩ (by decide +kernel)
  rw [dueAt, if_pos (by decide +kernel)] at this
  simp only [aces] at this
  omega

theorem hasty_earlier : ¬EarlierReactionWins hasty := fun claim =>
  claim aces (ahead 933 550) ⟨560, says 2 550⟩ 1 (by decide) (by decide) (by decide +kernel)
    (by decide +kernel) (by run_race hasty)

/-! ## Idle hosts -/

/-- No flip is ever made. -/
def neverFlips : Host := fun pos schedule =>
  { host pos schedule with actions := (host pos schedule).actions.filter (!· matches .flip _) }

theorem neverFlips_due : ¬FlipsWhenDue neverFlips := fun claim =>
  absurd (claim aces [⟨20, .flip 0⟩] [⟨1500, .tick⟩] 0 20 (by decide) (by decide +kernel) rfl
    (by decide +kernel) (by decide +kernel)) (by run_race neverFlips)

/-- A window stays open until every seat has shouted. -/
def neverCloses : Host := fun pos schedule =>
  if racing pos schedule = [] then host pos schedule
  else host { pos with timing.windowMs := 10 ^ 12 } schedule

theorem neverCloses_closes : ¬WindowCloses neverCloses := fun claim =>
  (claim aces quickButFar (by decide) (by decide +kernel)).elim (by run_race neverCloses)
    fun waits => absurd waits.1 (by run_race neverCloses)

/-- The host acts when a message comes, but never asks to be woken. -/
def sleeping : Host := fun pos schedule => { host pos schedule with deadline := none }

theorem sleeping_due : ¬FlipsWhenDue sleeping := fun claim =>
  absurd (claim aces [⟨20, .flip 0⟩] [] 0 20 (by decide) (by decide +kernel) rfl (by decide +kernel)
    nofun) (by run_race sleeping)

/-- Any claim keeps the window open until its time. -/
def patient : Host := fun pos => host { pos with timing.reactMs := 10 ^ 12 }

theorem patient_holds : ¬ClaimsHoldLittle patient := fun claim =>
  absurd (claim aces [⟨0, .shout (says 1 5000)⟩] ⟨0, says 1 5000⟩ 5500 (by decide)
    (by decide +kernel) (by run_race patient)).2.1 (by decide +kernel)

/-! ## Wrong answers -/

/-- Every shouter is told that it was late, the winner too. -/
def allLate : Host := fun pos schedule =>
  { host pos schedule with
    answers := (host pos schedule).answers.map fun
      | .judged call _ => .judged call .late
      | refusal => refusal }

theorem allLate_judged : ¬AnswersAsJudged allLate := fun claim =>
  absurd (claim aces quickButFar (by decide) quickButFar_raced (⟨2, .snap⟩, .won) (by run_race))
    (by run_race allLate)

theorem allLate_others : ¬OthersAreAnswered allLate := fun claim =>
  absurd (claim aces [] 5 ⟨⟨1, .snapPool⟩, 0, none⟩ (.judged ⟨1, .snapPool⟩ .void) (by decide)
    (by run_race allLate)).1 (by run_race allLate)

/-- A flip that comes to nothing gets no answer. -/
def ignoringFlips : Host := fun pos schedule =>
  { host pos schedule with answers := (host pos schedule).answers.filter (· matches .judged ..) }

theorem ignoringFlips_each : ¬OneAnswerEach ignoringFlips := fun claim => by
  obtain ⟨_, rfl | ⟨_, rfl, made⟩, each⟩ := claim aces [⟨0, .flip 1⟩] (by run_race ignoringFlips)
  · exact absurd each (by run_race ignoringFlips)
  · cases made.symm.trans (show _ = [] by run_race ignoringFlips)

/-- A flip that is made is said to be refused. -/
def refusingFlips : Host := fun pos schedule =>
  let done := host pos schedule
  { done with
    answers := done.answers ++
      (done.actions.filter (· matches .flip _)).map (.refused · "host.stale") }

theorem refusingFlips_answered : ¬FlipsAreAnswered refusingFlips := fun claim =>
  absurd (claim afterRace [] 20 0 (by decide)).1 (by run_race refusingFlips)

/-! ## Too little grace, or too much -/

/-- Coming second is a wrong call, and a race starts no grace. -/
def graceless : Host := fun pos schedule =>
  { host { pos with grace := none } schedule with grace := none }

theorem graceless_second : ¬SecondIsFree graceless := fun claim =>
  claim afterRace second _ 1 (by decide) rfl (by decide) (by decide +kernel) (by decide) (callOf 1)
    (by run_race graceless) (by decide)

theorem graceless_follows : ¬GraceFollowsRace graceless := fun claim =>
  nomatch claim aces quickButFar (by decide) quickButFar_raced

/-- The grace starts afresh at every position, so a blind call never costs anything. -/
def forgiving : Host := fun pos schedule =>
  { host pos schedule with grace := some { untilMs := pos.timing.reactMs } }

theorem forgiving_runsOut : ¬GraceRunsOut forgiving := fun claim =>
  have ⟨_, _, handed⟩ := claim afterRace [] ⟨1000, .flip 0⟩ (by decide) rfl (by run_race forgiving)
  nomatch handed

end Spec.Host.Wrong
