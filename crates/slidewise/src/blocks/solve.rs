//! Chooses among the searches, and shares the time between them.

use std::time::Duration;

use super::{
    BlockGame, BlockMove,
    breadth::{Finding, Sweep, sweep},
    guided::{Estimate, Seeker, seeker},
    meter::Meter,
    model::Model,
    packed::{Detail, Packed},
    relaxation::Relaxation,
};
use crate::{
    puzzle::Method,
    rules::Rules,
    search::{Aim, Budget, Code, Outcome, Progress, Stop},
};

/// The children that a proof may generate before anything else is tried: some hundredths of a second.
/// The widest keys get fewer.
const FIRST_WORK: u64 = 1 << 20;
/// Without a time limit, how long `fast` looks for a solution, and then for a better one.
const FAST_TIMES: (Duration, Duration) = (Duration::from_secs(10), Duration::from_millis(200));

pub(crate) fn solve(game: &BlockGame, aim: Aim, budget: &Budget) -> Outcome<BlockMove> {
    if game.is_goal(&game.start) {
        return Outcome::optimal(Vec::new());
    }
    let model = Model::new(game);
    if let Some((code, reason)) = model.obstruction() {
        return Outcome::Unsolvable { code, reason };
    }
    let packed = match budget.check().and_then(|()| Packed::new(&model, Detail::Needed, &budget.memory)) {
        Ok(packed) => packed,
        Err(stop) => return Outcome::GaveUp { stop, lower_bound: 1 },
    };
    let mut solver = Solver {
        model: &model,
        packed: &packed,
        sweep: sweep(&model, &packed, &budget.memory).ok(),
        relaxation: Some(Relaxation::new(&model)),
        work: if matches!(packed, Packed::Many(_)) { FIRST_WORK / 32 } else { FIRST_WORK },
        max_moves: aim.max_moves,
        best: None,
        meter: Meter::new(budget, 1),
    };
    let ending = match aim.method {
        Method::Optimal => solver.prove(Duration::MAX),
        method => solver.do_best(method),
    };
    let lower_bound = solver.meter.lower_bound;
    match (ending, solver.best) {
        (Ok(Some(proved)), _) => proved,
        (_, Some(solution)) => Outcome::Solved { lower_bound: lower_bound.min(solution.len()), solution },
        (ending, None) => Outcome::GaveUp { stop: ending.err().unwrap_or(Stop::Time), lower_bound },
    }
}

/// What was proved, if anything was.
type Ending = Result<Option<Outcome<BlockMove>>, Stop>;

struct Solver<'a> {
    model: &'a Model<'a>,
    packed: &'a Packed,
    /// Each way to a proof is given up when it runs out of memory.
    sweep: Option<Box<dyn Sweep + 'a>>,
    relaxation: Option<Relaxation<'a>>,
    work: u64,
    max_moves: usize,
    best: Option<Vec<BlockMove>>,
    meter: Meter<'a>,
}

impl Solver<'_> {
    /// Tries briefly for a proof, gets a solution in hand, and then takes turns at both.
    fn do_best(&mut self, method: Method) -> Ending {
        let (model, budget) = (self.model, self.meter.budget);
        let (limit, began) = (budget.time_left(), budget.elapsed());
        let is_hurried = (method, limit) == (Method::Fast, None);
        let patience = limit.unwrap_or(FAST_TIMES.0);
        let brief = if method == Method::Fast { Duration::ZERO } else { patience / 8 };
        match self.prove(began.saturating_add(brief)) {
            Ok(None) | Err(Stop::Memory) => {}
            ending => return ending,
        }
        self.meter.raise(Estimate::new(model, model.game.metric).of(&model.start) as usize);
        let (mut seeker, mut seeking) = (Some(seeker(model, self.packed, self.max_moves)), Duration::ZERO);
        let mut until = if is_hurried { patience } else { Duration::MAX };
        loop {
            let (now, can_prove) = (budget.elapsed(), self.sweep.is_some() || self.relaxation.is_some());
            let spent = now.saturating_sub(began);
            if is_hurried && self.best.is_some() {
                until = until.min(spent + FAST_TIMES.1);
            }
            if spent >= until {
                return Ok(None);
            }
            // Seeking has most of the time until there is a solution; after that `auto` favours the proof.
            let share = match (method, &self.best) {
                _ if is_hurried => 1.0,
                (Method::Fast, _) | (_, None) => 0.8,
                _ => 0.3,
            };
            let ending = match seeker.as_mut().filter(|_| !can_prove || seeking <= spent.mul_f64(share)) {
                Some(active) => {
                    let ending = self.seek(&mut **active, until - spent);
                    seeking += budget.elapsed().saturating_sub(now);
                    seeker.take_if(|_| ending == Err(Stop::Memory));
                    ending
                }
                None if can_prove => self.prove(now),
                None => return Err(Stop::Memory),
            };
            if !matches!(ending, Ok(None) | Err(Stop::Memory)) {
                return ending;
            }
        }
    }

    fn seek(&mut self, seeker: &mut dyn Seeker, time: Duration) -> Ending {
        let (budget, lower_bound) = (self.meter.budget.within(time), self.meter.lower_bound);
        seeker.round(&mut Meter::new(&budget, lower_bound), &mut |moves| {
            budget.report(|| Progress::Improved { moves: self.model.game.write_moves(&moves), lower_bound });
            self.best = Some(moves);
        })?;
        Ok(self.conclude(Finding::Bound(lower_bound)))
    }

    /// Runs rounds of growing work, until one ends after the budget has run for this long.
    fn prove(&mut self, until: Duration) -> Ending {
        loop {
            let longest = self.best.as_ref().map_or(self.max_moves, |best| best.len() - 1);
            // The faster breadth-first search drowns, the more of the work goes to the easier puzzles.
            let growth =
                self.sweep.as_ref().filter(|_| self.work > FIRST_WORK).map_or(0.0, |sweep| sweep.growth());
            let is_hopeless = growth > 0.6 && self.relaxation.is_some();
            let (broad, easier) =
                if is_hopeless { (self.work / 4, self.work) } else { (self.work, self.work / 4) };
            if let Some(sweep) = &mut self.sweep {
                match sweep.run(broad, longest, &mut self.meter) {
                    Err(Stop::Memory) => self.sweep = None,
                    finding => {
                        if let Some(proved) = self.conclude(finding?) {
                            return Ok(Some(proved));
                        }
                    }
                }
            }
            let is_needed = self.sweep.as_ref().is_none_or(|sweep| sweep.is_drowning());
            if let Some(relaxation) = self.relaxation.as_mut().filter(|_| is_needed) {
                match relaxation.run(easier, longest, &mut self.meter) {
                    Err(Stop::Memory) => self.relaxation = None,
                    Ok(Finding::Nothing) => return Ok(Some(blocked(self.model.game, &relaxation.kept()))),
                    finding => {
                        if let Some(proved) = self.conclude(finding?) {
                            return Ok(Some(proved));
                        }
                    }
                }
            }
            if self.sweep.is_none() && self.relaxation.is_none() {
                return Err(Stop::Memory);
            }
            self.work = self.work.saturating_mul(2);
            if self.meter.budget.elapsed() >= until {
                return Ok(None);
            }
        }
    }

    fn conclude(&mut self, finding: Finding) -> Option<Outcome<BlockMove>> {
        match finding {
            Finding::Shortest(moves) => Some(Outcome::optimal(moves)),
            Finding::Nothing => {
                let reason = "no position that can be reached meets the goal".into();
                Some(Outcome::Unsolvable { code: Code::Exhausted, reason })
            }
            Finding::Bound(bound) if bound > self.max_moves => Some(Outcome::beyond(self.max_moves)),
            Finding::Bound(bound) => {
                self.meter.raise(bound);
                self.best.take_if(|best| best.len() <= self.meter.lower_bound).map(Outcome::optimal)
            }
        }
    }
}

fn blocked(game: &BlockGame, kept: &[usize]) -> Outcome<BlockMove> {
    let labels: Vec<_> = kept.iter().map(|&piece| game.pieces[piece].label.as_str()).collect();
    let reason = format!("the goal cannot be met even with no pieces but {}", labels.join(", "));
    Outcome::Unsolvable { code: Code::Blocked, reason }
}
