//! Chooses among the searches, and shares the time between them.

use std::time::Duration;

use super::{
    BlockGame, BlockMove,
    anytime::seeker,
    astar::Relaxation,
    breadth::{Sweep, sweep},
    heuristic::Estimate,
    meter::Meter,
    model::Model,
    packed::{Detail, Packed},
};
use crate::{
    puzzle::Method,
    rules::Rules,
    search::{Aim, Budget, Code, Finding, Incumbent, Outcome, Stop},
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
    let incumbent = Incumbent::new(1, aim.max_moves).reporting(game, budget);
    let ended = Solver {
        model: &model,
        packed: &packed,
        sweep: sweep(&model, &packed, &budget.memory).ok(),
        relaxation: Some(Relaxation::new(&model)),
        work: if matches!(packed, Packed::Many(_)) { FIRST_WORK / 32 } else { FIRST_WORK },
        max_moves: aim.max_moves,
        incumbent: &incumbent,
        meter: Meter::new(budget, Some(&incumbent)),
    }
    .run(aim.method);
    incumbent.into_outcome(ended.err())
}

struct Solver<'a> {
    model: &'a Model<'a>,
    packed: &'a Packed,
    /// Each way to a proof is given up when it runs out of memory.
    sweep: Option<Box<dyn Sweep + 'a>>,
    relaxation: Option<Relaxation<'a>>,
    work: u64,
    max_moves: usize,
    incumbent: &'a Incumbent<'a, BlockMove>,
    meter: Meter<'a>,
}

impl Solver<'_> {
    /// Unless only a proof will do: tries briefly for one, gets a solution in hand, and then takes turns at both.
    fn run(mut self, method: Method) -> Result<(), Stop> {
        if method == Method::Optimal {
            return self.prove(Duration::MAX);
        }
        let (model, incumbent, budget) = (self.model, self.incumbent, self.meter.budget);
        let (limit, began) = (budget.time_left(), budget.elapsed());
        let is_hurried = (method, limit) == (Method::Fast, None);
        let patience = limit.unwrap_or(FAST_TIMES.0);
        let brief = if method == Method::Fast { Duration::ZERO } else { patience / 8 };
        if_memory_allows(self.prove(began.saturating_add(brief)))?;
        if !incumbent.is_open() {
            return Ok(());
        }
        incumbent.raise(Estimate::new(model, model.game.metric).of(&model.start) as usize);
        let (mut seeker, mut seeking) = (Some(seeker(model, self.packed, self.max_moves)), Duration::ZERO);
        let mut until = if is_hurried { patience } else { Duration::MAX };
        while incumbent.is_open() {
            let (now, can_prove) = (budget.elapsed(), self.sweep.is_some() || self.relaxation.is_some());
            let spent = now.saturating_sub(began);
            if is_hurried && incumbent.length().is_some() {
                until = until.min(spent + FAST_TIMES.1);
            }
            if spent >= until {
                break;
            }
            // Seeking has most of the time until there is a solution; after that `auto` favours the proof.
            let share = match (method, incumbent.length()) {
                _ if is_hurried => 1.0,
                (Method::Fast, _) | (_, None) => 0.8,
                _ => 0.3,
            };
            match seeker.as_mut().filter(|_| !can_prove || seeking <= spent.mul_f64(share)) {
                Some(active) => {
                    let ended = active
                        .round(&mut Meter::new(&budget.within(until - spent), Some(incumbent)), incumbent);
                    seeking += budget.elapsed().saturating_sub(now);
                    if if_memory_allows(ended)?.is_none() {
                        seeker = None;
                    }
                }
                None if can_prove => drop(if_memory_allows(self.prove(now))?),
                None => return Err(Stop::Memory),
            }
        }
        Ok(())
    }

    /// Runs rounds of growing work, until one ends after the budget has run for this long.
    fn prove(&mut self, until: Duration) -> Result<(), Stop> {
        let record =
            |finding| self.incumbent.record(finding, "no position that can be reached meets the goal");
        while let Some(limit) = self.incumbent.limit() {
            // The faster the BFS frontier grows, the more of the work goes to the relaxation.
            let growth =
                self.sweep.as_ref().filter(|_| self.work > FIRST_WORK).map_or(0.0, |sweep| sweep.growth());
            let is_hopeless = growth > 0.6 && self.relaxation.is_some();
            let (broad, easier) =
                if is_hopeless { (self.work / 4, self.work) } else { (self.work, self.work / 4) };
            if let Some(sweep) = &mut self.sweep {
                match if_memory_allows(sweep.run(broad, limit, &mut self.meter))? {
                    None => self.sweep = None,
                    Some(finding) => record(finding),
                }
            }
            let is_needed =
                self.incumbent.is_open() && self.sweep.as_ref().is_none_or(|sweep| sweep.is_drowning());
            if let Some(relaxation) = self.relaxation.as_mut().filter(|_| is_needed) {
                match if_memory_allows(relaxation.run(easier, limit, &mut self.meter))? {
                    None => self.relaxation = None,
                    Some(Finding::Exhausted) => {
                        self.incumbent.refute(Code::Blocked, blocked(self.model.game, &relaxation.kept()))
                    }
                    Some(finding) => record(finding),
                }
            }
            if self.sweep.is_none() && self.relaxation.is_none() {
                return Err(Stop::Memory);
            }
            self.work = self.work.saturating_mul(2);
            if self.meter.budget.elapsed() >= until {
                break;
            }
        }
        Ok(())
    }
}

/// Running out of memory ends only one search, while the other limits end them all.
fn if_memory_allows<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::Memory) => Ok(None),
        result => result.map(Some),
    }
}

fn blocked(game: &BlockGame, kept: &[usize]) -> String {
    let labels: Vec<_> = kept.iter().map(|&piece| game.pieces[piece].label.as_str()).collect();
    format!("the goal cannot be met even with no pieces but {}", labels.join(", "))
}
