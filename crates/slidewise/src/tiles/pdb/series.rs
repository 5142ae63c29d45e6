//! A search needs one plan from each of up to three series, and earns better ones as it goes.

use super::{
    TableShape,
    automaton::{Alphabet, AutomatonKey},
    plan::{Contents, TablePlan},
};

/// A wait of so many nanoseconds goes unnoticed.
const QUICK: u64 = 200_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Series {
    ToGoal(TableShape),
    /// For a search backwards. The shape has the start's blank as its home.
    ToStart(TableShape),
    Automaton(Alphabet),
}

impl Series {
    pub fn automaton(shape: TableShape) -> Self {
        Self::Automaton(Alphabet { size: shape.size, metric: shape.metric })
    }

    /// A start with its blank in a place like the goal's needs no tables of its own.
    pub fn to_start(goal: TableShape, start: TableShape) -> Self {
        if start == goal { Self::ToGoal(goal) } else { Self::ToStart(start) }
    }

    /// All that puzzles with this goal can need, the goal's own first.
    #[cfg(any(test, feature = "cache"))]
    pub fn all(goal: TableShape) -> impl Iterator<Item = Self> {
        use itertools::Itertools;
        let starts = (0..goal.size.area()).filter_map(move |blank| goal.reversed(blank));
        let to_starts = starts.map(move |(start, _)| Self::to_start(goal, start));
        [Self::ToGoal(goal), Self::automaton(goal)].into_iter().chain(to_starts).unique()
    }

    /// The weakest first.
    pub fn plans(self) -> Vec<TablePlan> {
        match self {
            Self::ToGoal(shape) => {
                // Where several plans are quick to build, those between the first and the last are a detour.
                let mut plans = shape.plans();
                let quick = plans.iter().take_while(|plan| plan.build_cost() <= QUICK).count();
                if quick > 2 {
                    plans.drain(1..quick - 1);
                }
                plans.extend(plans.last().and_then(TablePlan::unpacked));
                plans
            }
            Self::ToStart(shape) => {
                // Until the goal's tables are the largest, the time is better spent on those.
                let mut plans = shape.plans();
                let largest = plans.last().and_then(TablePlan::group_size);
                plans.retain(|plan| plan.group_size() == largest);
                plans
            }
            Self::Automaton(alphabet @ Alphabet { size, metric }) => {
                // None may take much longer to build than the strongest tables.
                let shape = TableShape { size, blank_home: 0, metric };
                let most_cost = 2 * shape.plans().last().map_or(0, TablePlan::build_cost);
                let plan = |depth| shape.plan(Contents::Automaton(AutomatonKey { alphabet, depth }));
                let deeper = (3..AutomatonKey::deepest(alphabet) + 1).rev().step_by(3).rev().map(plan);
                std::iter::once(plan(2)).chain(deeper.filter(|plan| plan.build_cost() <= most_cost)).collect()
            }
        }
    }

    /// The search that earns a plan whose fetching has this cost. Larger tables spare most of the work, of which
    /// more is usually still to come. Anything else spares only a part.
    pub fn price(self, plan: &TablePlan, cost: u64) -> u64 {
        match self {
            Self::ToGoal(_) if cost <= QUICK => cost / 8,
            Self::ToGoal(_) if !plan.is_combined() && !plan.is_unpacked() => cost / 2,
            Self::ToGoal(_) => 2 * cost,
            Self::ToStart(_) | Self::Automaton(_) => 4 * cost,
        }
    }
}
