//! Every shortest solution.
//!
//! The searches drop paths that are as short as others, so they are only asked whether a position is within so
//! many moves of the goal. The paths are counted here, by the plain rules, over the positions that are.

use foldhash::{HashMap, HashSet};

use crate::{
    blocks,
    engine::Engine,
    error::Error,
    game::{Family, Game, with_rules},
    moves::Moves,
    rules::Rules,
    search::{Aim, Budget, Reservation, Stop, Verdict},
    settings::Method,
    tasks::{
        analysis::distance::position_bytes,
        reply::{Conclusion, Stats, Status},
        search::duration,
        solve::Answer,
    },
};

/// Blocks are listed whole, in place of a search from each position, if they have at most so many states; or so
/// many for each that the first search expanded.
const LISTED_STATES: u64 = 2_000_000;
const LISTED_FOR_EACH_EXPANDED: u64 = 30;
/// What a position takes in a table, and a listed move with its JSON.
const BYTES_PER_ENTRY: usize = 128;

/// For each number of moves made, the states on a shortest solution, with the number of ways to each.
type Layers<P> = Vec<HashMap<P, u128>>;

impl Engine {
    /// As [`solve`](Self::solve) by the `optimal` method, and also counts the shortest solutions and lists up to
    /// `most` of them, in the order of the legal moves.
    ///
    /// ```
    /// use slidewise::{Engine, Puzzle};
    ///
    /// let answer = Engine::default().solve_all(&Puzzle::new("0 3/2 1").game()?, 1000)?;
    /// assert_eq!((answer.length, answer.solution_count), (Some(6), Some(2)));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the game has no goal, or its method is one that proves nothing.
    pub fn solve_all(&self, game: &Game, most: usize) -> Result<Answer, Error> {
        if let Some(method @ (Method::Fast | Method::Human)) = game.method {
            return Err(Error::unsupported(format!(
                "the {method} method cannot find all shortest solutions"
            )));
        }
        let engine = self.starting(duration(game.time_limit)?);
        let budget = &engine.budget();
        let mut answer = engine.solve(&Game { method: Some(Method::Optimal), ..game.clone() })?;
        let expanded = answer.stats.map_or(0, |stats| stats.expanded);
        let listed = match &answer.moves {
            Some(first) => {
                with_rules!(&game.family, rules => engine.list(rules, first, (expanded, most), budget))
            }
            None if answer.status == Status::Unsolvable => Ok((0, Vec::new())),
            None => return Ok(answer),
        };
        let stats = Stats { expanded: expanded + budget.expanded(), seconds: budget.elapsed().as_secs_f64() };
        match listed {
            Ok((count, solutions)) => {
                answer.found.solution_count = Some(count).filter(|&count| count < u128::MAX);
                answer.moves = solutions.first().cloned().or(answer.moves);
                answer.found.solutions = Some(solutions);
            }
            Err(error) => {
                let Conclusion(status, code, reason) = error.into_conclusion()?;
                (answer.status, answer.code, answer.reason, answer.moves) = (status, code, reason, None);
                (answer.found.length, answer.found.optimal) = (None, None);
            }
        }
        Ok(Answer { stats: Some(stats), ..answer })
    }

    fn list<R: Rules + Listable>(
        &self,
        rules: &R,
        first: &Moves,
        (expanded, most): (u64, usize),
        budget: &Budget,
    ) -> Result<(u128, Vec<Moves>), Error> {
        let room = budget.memory.reserve(0).map_err(stopped)?;
        let mut counter = Counter { engine: self, rules, budget, room, on_a_solution: HashSet::default() };
        counter.remember(rules.start(), first).map_err(stopped)?;
        let most_states = LISTED_STATES.max(expanded.saturating_mul(LISTED_FOR_EACH_EXPANDED));
        let table = match rules.distance_table(most_states, budget) {
            Err(Stop::Memory) => None,
            table => table.map_err(stopped)?,
        };
        let layers = counter.layers(first.len(), table.as_deref())?;
        let count = layers[first.len()].values().fold(0, |all: u128, &ways| all.saturating_add(ways));
        Ok((count, counter.solutions(&layers, most).map_err(stopped)?))
    }
}

fn stopped(stop: Stop) -> Error {
    stop.during("counting the shortest solutions")
}

/// Keeps those of some positions that are this far from the goal.
type Sieve<'a, P> = dyn Fn(&mut Vec<P>, usize) -> Result<(), Stop> + 'a;

trait Listable: Rules + Into<Family> {
    /// Where that is quicker than a search from each position.
    fn distance_table<'a>(
        &'a self,
        _most_states: u64,
        _budget: &'a Budget,
    ) -> Result<Option<Box<Sieve<'a, Self::Position>>>, Stop> {
        Ok(None)
    }
}

impl Listable for crate::tiles::TileGame {}

impl Listable for crate::gems::GemGame {}

impl Listable for blocks::BlockGame {
    fn distance_table<'a>(
        &'a self,
        most_states: u64,
        budget: &'a Budget,
    ) -> Result<Option<Box<Sieve<'a, Self::Position>>>, Stop> {
        blocks::distance_table(self, most_states, budget)
    }
}

struct Counter<'a, R: Rules> {
    engine: &'a Engine,
    rules: &'a R,
    budget: &'a Budget,
    room: Reservation,
    /// States of the solutions that searches have found, each with its distance. They need no search.
    on_a_solution: HashSet<(R::Position, usize)>,
}

impl<R: Rules + Into<Family>> Counter<'_, R> {
    fn layers(
        &mut self,
        length: usize,
        table: Option<&Sieve<R::Position>>,
    ) -> Result<Layers<R::Position>, Error> {
        let rules = self.rules;
        let mut layers = vec![HashMap::from_iter([(rules.state(rules.start()), 1)])];
        for distance in (0..length).rev() {
            let mut ways = self.successors(&layers).map_err(stopped)?;
            let mut nearer = Vec::from_iter(ways.keys().cloned());
            match table {
                Some(sieve) => sieve(&mut nearer, distance).map_err(stopped)?,
                None => nearer = self.within(nearer, distance)?,
            }
            layers.push(nearer.iter().filter_map(|state| ways.remove_entry(state)).collect());
        }
        Ok(layers)
    }

    /// The ways to each state that follows the last layer, and lies in neither of the last two.
    fn successors(&mut self, layers: &Layers<R::Position>) -> Result<HashMap<R::Position, u128>, Stop> {
        let (rules, mut ways) = (self.rules, HashMap::<_, u128>::default());
        let is_behind =
            |state: &R::Position| layers.iter().rev().take(2).any(|layer| layer.contains_key(state));
        for (parent, &count) in &layers[layers.len() - 1] {
            self.budget.check()?;
            let before = ways.len();
            for child in
                rules.children(parent).map(|child| rules.normalised(child)).filter(|child| !is_behind(child))
            {
                ways.entry(child).and_modify(|sum| *sum = sum.saturating_add(count)).or_insert(count);
            }
            self.room.grow((ways.len() - before) * (BYTES_PER_ENTRY + position_bytes(rules)))?;
        }
        Ok(ways)
    }

    /// Those of the states from which a search finds a solution of this length. None has a shorter one.
    fn within(&mut self, states: Vec<R::Position>, distance: usize) -> Result<Vec<R::Position>, Error> {
        let mut kept = Vec::new();
        for state in states {
            if distance > 0 && !self.on_a_solution.contains(&(state.clone(), distance)) {
                let (family, aim) =
                    (self.rules.restarted(state.clone()).into(), Aim { max_moves: distance, ..Aim::OPTIMAL });
                match self
                    .budget
                    .check()
                    .map_err(stopped)
                    .and_then(|()| self.engine.search(&family, aim, None, self.budget))?
                {
                    Verdict::Solved { solution, .. } => self.remember(&state, &solution).map_err(stopped)?,
                    Verdict::Unsolvable { .. } => continue,
                    Verdict::GaveUp { stop, .. } => return Err(stopped(stop)),
                }
            }
            if distance > 0 || self.rules.is_goal(&state) {
                kept.push(state);
            }
        }
        Ok(kept)
    }

    fn remember(&mut self, start: &R::Position, solution: &Moves) -> Result<(), Stop> {
        self.room.grow(solution.len() * (BYTES_PER_ENTRY + position_bytes(self.rules)))?;
        let mut position = start.clone();
        for (next, distance) in solution.iter().zip((0..solution.len()).rev()) {
            position = self.rules.child(&position, R::own(&next).expect("it solves this game"));
            self.on_a_solution.insert((self.rules.state(&position), distance));
        }
        Ok(())
    }

    /// Walks the layers depth first. Every state in them leads to the goal, so no step is in vain.
    fn solutions(&mut self, layers: &Layers<R::Position>, most: usize) -> Result<Vec<Moves>, Stop> {
        let (rules, length) = (self.rules, layers.len() - 1);
        let (mut solutions, mut path) = (Vec::new(), Vec::new());
        let mut frontier = vec![(rules.start().clone(), 0, None)];
        while let Some((position, depth, last)) = frontier.pop().filter(|_| solutions.len() < most) {
            path.truncate(depth.max(1) - 1);
            path.extend(last);
            if depth == length {
                self.budget.check().and_then(|()| self.room.grow((length + 1) * BYTES_PER_ENTRY))?;
                solutions.push(rules.notate(path.clone(), self.engine.notation));
                continue;
            }
            let steps = rules
                .legal_moves(&position)
                .map(|next| (rules.child(&position, &next), depth + 1, Some(next)));
            let onward = Vec::from_iter(
                steps.filter(|(child, ..)| layers[depth + 1].contains_key(&rules.state(child))),
            );
            frontier.extend(onward.into_iter().rev());
        }
        Ok(solutions)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use itertools::Itertools;
    use serde_json::json;

    use crate::{Engine, Game, Options, Status};

    #[test]
    fn the_count_is_the_census_s_and_each_solution_is_listed_once() {
        let orders = [
            json!({"kind": "tiles", "size": "3x3", "count": 12}),
            json!({"kind": "tiles", "size": "2x4", "metric": "slide", "count": 12}),
            json!({"kind": "blocks", "size": "5x5", "length": "4..9", "count": 6}),
            json!({"kind": "blocks", "size": "4x4", "movement": "free", "length": "6..20", "count": 4}),
            json!({"kind": "gems", "size": "4x4", "colours": 2, "length": "2..3", "count": 6}),
        ];
        let written = [
            r#"{"board": "8 6 7/2 5 4/3 0 1", "goal": "fringe"}"#,
            r#"{"board": "ABAB/B_AA", "goal": "AAAA/BBB_", "metric": "slide"}"#,
            "1 2/3 0",
            "2 1/3 0",
        ];
        let engine = Engine::default();
        let mut games =
            Vec::from(written.map(|text| Game::read(text.as_bytes(), &Options::default()).unwrap()));
        for order in orders {
            let order = serde_json::from_value(order).unwrap();
            engine
                .generate(&order, |game| {
                    games.push(game);
                    ControlFlow::Continue(())
                })
                .unwrap();
        }
        for game in games {
            let (answer, census) = (engine.solve_all(&game, 300).unwrap(), engine.analyze(&game).unwrap());
            assert_eq!(answer.solution_count, census.shortest_solutions, "{:?}", game.to_puzzle());
            let solutions = answer.found.solutions.unwrap();
            assert_eq!(
                solutions.iter().map(ToString::to_string).unique().count() as u128,
                census.shortest_solutions.unwrap().min(300)
            );
            for moves in solutions {
                assert!(
                    Some(moves.len()) == census.distance
                        && engine.verify(&game, &moves).unwrap().status == Status::Solved
                );
            }
        }
    }

    /// Its 6 steps down and 6 to the right can be made in any order, whatever the others do.
    #[test]
    fn blocks_with_too_many_states_to_list_are_counted_too() {
        let board = r#"{"board": "A.......BCD/........EFG/.........../.........../.........../.........../...........",
            "goal": ".........../.........../.........../.........../.........../.........../......A....", "metric": "step"}"#;
        let answer = Engine::default()
            .solve_all(&Game::read(board.as_bytes(), &Options::default()).unwrap(), 5)
            .unwrap();
        assert_eq!((answer.solution_count, answer.found.solutions.unwrap().len()), (Some(924), 5));
    }
}
