//! The dispatcher: from a task to the code that does it, under one budget.

use super::{
    collections::replay,
    explore::{StateMap, trace},
    position::Snapshot,
    response::{Body, Response},
    task::Task,
    view::View,
};
use crate::{
    engine::Engine,
    error::{Error, ErrorKind, Input},
    game::Game,
    gems,
    read::{self, Board, Script},
    rules::EventLog,
    tasks::{Drawing, Lineup, Picture, Reply, Status, duration},
    tiles::DecisionTree,
};

/// What a task holds for each cell of its game: the game, a few copies of its board, and a solver's lists.
const BYTES_PER_CELL: usize = 64;
/// The same for a task that spells every cell out, or reads its own text back.
const BYTES_PER_WRITTEN_CELL: usize = 200;
/// A smaller game fits in what the memory limit does not count.
const COUNTED_CELLS: usize = 4096;
const LISTED_SOLUTIONS: usize = 1000;

impl Engine {
    /// Does any task, within the game's time limit and the engine's limits. At a limit the status is `gave-up`.
    /// Only the few tasks that take no puzzle can do without a game.
    ///
    /// # Errors
    /// As for the task's own method.
    pub fn run(&self, task: Task, game: Option<&Game>) -> Result<Response, Error> {
        match (task, game) {
            (Task::Generate { order }, _) => self.generate_whole(&order),
            (Task::Decode { bytes }, _) => {
                Ok(Reply::new(Status::Done, Body::Text { text: read::decode(&bytes)?.into() }))
            }
            (Task::Settle { board }, _) => Ok(Reply::new(Status::Done, settle(&board)?)),
            (Task::HumanRules {}, _) => {
                Ok(Reply::new(Status::Done, Body::HumanRules(DecisionTree::default())))
            }
            (_, None) => Err(Error::new(ErrorKind::Syntax, "missing key `puzzle`").about(Input::Request)),
            (task, Some(game)) => {
                // It serves all the tasks to come, so it is not this one's to pay for.
                if task.may_search() {
                    self.preload_for(&game.family, &self.budget());
                }
                self.starting(duration(game.time_limit)?)
                    .run_on(task, game)
                    .or_else(|error| Ok(Reply::about(game, error.into_conclusion()?, Body::Nothing {})))
            }
        }
    }

    fn run_on(&self, task: Task, game: &Game) -> Result<Response, Error> {
        let budget = &self.budget();
        let cells = game.size().area().saturating_sub(COUNTED_CELLS);
        let bytes = cells * if task.writes_cells() { BYTES_PER_WRITTEN_CELL } else { BYTES_PER_CELL };
        let _room =
            budget.memory.reserve(bytes).map_err(|stop| stop.during("setting up so large a board"))?;
        let played = |moves: Script| moves.play(game, self.notation, budget)?.legal();
        let after =
            |moves: Option<Script>| moves.map(|moves| played(moves).map(|played| played.end)).transpose();
        let done = |body| Ok(Reply::about(game, Status::Done, body));
        match task {
            Task::Compare { .. } | Task::Grade { .. } if !cfg!(feature = "extras") => {
                Err(Error::lacks("extras"))
            }
            Task::Read {} => done(Body::View(View::of(game).into())),
            Task::Solve { all: false, max_solutions: Some(_), .. } => {
                Err(Error::invalid("max_solutions cuts the list of all solutions, so it needs all")
                    .about(Input::Request))
            }
            Task::Solve { after: moves, all, max_solutions } => {
                let (later, most) = (after(moves)?, max_solutions.unwrap_or(LISTED_SOLUTIONS));
                let game = later.as_ref().unwrap_or(game);
                Ok(if all { self.solve_all(game, most) } else { self.solve(game) }?.map(Body::Solution))
            }
            Task::Compare { algorithms, heuristics } => {
                Ok(self.compare(game, &Lineup { algorithms, heuristics })?.map(Body::Comparison))
            }
            Task::Grade { response } => Ok(self.grade(game, &response)?.map(Body::Grade)),
            Task::Check {} => Ok(self.check(game)?.map(Body::Check)),
            Task::Verify { moves } => Ok(self.verify(game, moves)?.map(Body::Verification)),
            Task::Replay { moves } => replay(game, &played(moves)?.moves, budget),
            Task::Position { moves, list_moves } => done(Body::Position(
                Snapshot::after(game, played(moves.unwrap_or_default())?, list_moves, budget)?.into(),
            )),
            Task::Hints { moves } => Ok(self.hints(after(moves)?.as_ref().unwrap_or(game))?.map(Body::Hints)),
            Task::Review { moves, splits: None } => Ok(self.review(game, moves)?.map(Body::Review)),
            Task::Review { moves, splits: Some(stages) } => {
                Ok(self.review_in_stages(game, moves, &stages)?.map(Body::Review))
            }
            Task::Analyze {} => Ok(self.analyze(game)?.map(|analysis| Body::Analysis(analysis.into()))),
            Task::Graph { depth } => Ok(self.graph(game, depth)?.map(Body::Graph)),
            Task::Explore { lines } => {
                game.require_certainty()?;
                let lines = lines.into_iter().map(|line| Ok(played(line)?.moves));
                let map = StateMap::of(game, &lines.collect::<Result<Vec<_>, Error>>()?, budget);
                done(Body::Map(map.map_err(|stop| stop.during("laying out the states"))?.into()))
            }
            Task::Trace { moves } => done(Body::Trace { fingerprints: trace(game, &played(moves)?.moves) }),
            Task::Render { moves, figure, paper: None, per_page: None } => {
                Ok(self.render(game, &Picture { figure, moves, ..Picture::default() })?.map(svg))
            }
            Task::Export { format } => done(Body::Text { text: game.export(format)? }),
            Task::Convert { .. } | Task::Pack {} | Task::Render { .. } => {
                self.run_on_all(task, &mut [Ok(game.clone())].into_iter())
            }
            Task::Scan { .. } => Err(read::not_a_picture()),
            Task::Generate { .. } | Task::Decode { .. } | Task::Settle { .. } | Task::HumanRules {} => {
                self.run(task, None)
            }
        }
    }
}

fn svg(Drawing { file }: Drawing) -> Body {
    let svg = String::from_utf8(file).expect("an SVG is text");
    if svg.is_empty() { Body::Nothing {} } else { Body::Picture { svg } }
}

fn settle(board: &Board) -> Result<Body, Error> {
    let (size, mut cells) = read::gem_cells(board)?;
    gems::fall(size, &mut cells, &mut EventLog::off());
    Ok(Body::Settled { cells })
}
