//! Finds how hard a board can be made. Work is limited by counts and never by the clock, so that a seed
//! gives the same puzzles on every machine.

use itertools::Itertools;

use super::{mutate::Mutator, spec::Spec};
use crate::{
    blocks::{
        BlockGame, BlockMove, Position,
        bfs::{Layer, bidirectional_bfs, by_distance},
        meter::WorkMeter,
        model::Model,
        movegen::{AnySpace, Children, Detail, Key, StateSpace, with_space},
        relaxation::Relaxation,
    },
    grid::Cell,
    rules::{EventLog, Rules},
    search::{List, SearchResult, Stop},
    settings::Movement,
};

/// The most children that are generated to solve one position.
const SOLVING_WORK: u64 = 1 << 18;

#[derive(Clone)]
pub(super) struct RatedBoard {
    /// Its start takes exactly `length` moves.
    pub game: BlockGame,
    pub length: usize,
    /// The position to make the next change to.
    pub base: Position,
    /// If the positions were too many to list, the cells that a shortest solution crosses.
    pub way: Vec<Cell>,
}

/// Why a question was left open.
pub(super) enum Undecided {
    TooLarge,
    Stopped(Stop),
}

impl From<Stop> for Undecided {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Takes a position as near to `wanted` moves as the board has; `None` if it cannot be solved.
pub(super) fn by_listing(
    game: &BlockGame,
    wanted: usize,
    mutator: &mut Mutator,
    meter: &mut WorkMeter,
) -> Result<Option<RatedBoard>, Undecided> {
    let model = Model::new(game);
    if model.obstruction().is_some() {
        return Ok(None);
    }
    // The time is better spent on many small boards, as long as those can have the length.
    let enough = if game.movement == Movement::Lanes { wanted.clamp(20, 100) as u64 * 200 } else { u64::MAX };
    let most = if mutator.spec.draws_boxes { u64::MAX } else { mutator.spec.most_states().min(enough) };
    let detail = if mutator.spec.unique { Detail::Every } else { Detail::Needed };
    with_space!(&AnySpace::new(&model, detail, &meter.budget.memory)?, space => {
        let extent = (space.pack(&model.start), most);
        let layers = by_distance(space, extent, &mut Vec::new(), meter)?.ok_or(Undecided::TooLarge)?;
        let Some(longest) = layers.len().checked_sub(1) else { return Ok(None) };
        let near = &layers[..=longest.min(wanted)];
        let singles = mutator.spec.unique.then(|| with_one_solution(space, near, meter)).transpose()?;
        // A change to a solved position can never make the board unsolvable.
        let length = singles.as_ref().map_or(near.len(), Vec::len) - 1;
        let depths = [length, mutator.below(2) * mutator.below(layers.len())];
        let mut keys = depths.map(|depth| layers[depth].keys().nth(mutator.below(layers[depth].len())));
        if let Some(singles) = singles {
            keys[0] = Some(singles[length][mutator.below(singles[length].len())]);
        }
        let [start, base] = keys.map(|key| space.position(&model, key.expect("no layer is empty")));
        Ok(Some(RatedBoard { game: game.restarted(start), length, base, way: Vec::new() }))
    })
}

/// Keeps the start, or goes along its solution until `wanted` moves are left.
pub(super) fn by_solving(
    mut game: BlockGame,
    wanted: usize,
    meter: &mut WorkMeter,
) -> Result<Option<RatedBoard>, Undecided> {
    let Some(moves) = shortest(&game, usize::MAX, SOLVING_WORK / 8, meter)? else { return Ok(None) };
    let mut position = game.start.clone();
    let (mut way, spare) =
        (game.pieces[0].shape.at(position[0]).collect::<Vec<_>>(), moves.len().saturating_sub(wanted));
    for (index, next) in moves.iter().enumerate() {
        way.extend(game.cells_entered(&position, next));
        let _ = game.play(&mut position, next, &mut EventLog::off());
        if index + 1 == spare {
            game.start.clone_from(&position);
        }
    }
    Ok(Some(RatedBoard { base: game.start.clone(), game, length: moves.len() - spare, way }))
}

fn shortest(
    game: &BlockGame,
    max_moves: usize,
    first_work: u64,
    meter: &mut WorkMeter,
) -> Result<Option<Vec<BlockMove>>, Undecided> {
    let (model, memory) = (Model::new(game), &meter.budget.memory);
    if model.obstruction().is_some() {
        return Ok(None);
    }
    let any_space = AnySpace::new(&model, Detail::Needed, memory)?;
    let mut search = bidirectional_bfs(&model, &any_space, None, memory)?;
    // A short BFS shows which search suits the board. Its children are the cheaper, so it may have more.
    let mut result = search.run(first_work, max_moves, meter)?;
    if matches!(result, SearchResult::Bound(bound) if bound <= max_moves) {
        result = match search.grows_too_fast() {
            true => Relaxation::new(&model).run(SOLVING_WORK, max_moves, meter)?,
            false => search.run(SOLVING_WORK * 16, max_moves, meter)?,
        };
    }
    match result {
        SearchResult::Shortest(moves) => Ok(Some(moves)),
        SearchResult::Bound(bound) if bound <= max_moves => Err(Undecided::TooLarge),
        _ => Ok(None),
    }
}

/// Takes away every piece without which the solution is no shorter.
pub(super) fn without_idle_pieces(
    mut game: BlockGame,
    length: usize,
    spec: &Spec,
    meter: &mut WorkMeter,
) -> Result<BlockGame, Undecided> {
    // A box's long components are too few to give one up.
    let first_work = if spec.draws_boxes { SOLVING_WORK * 256 } else { SOLVING_WORK / 8 };
    // A piece that matters goes on mattering when others leave, so one pass does.
    for piece in (1..game.pieces.len()).rev() {
        let shortest = |rest: &BlockGame, most| {
            shortest(rest, most, first_work, meter).map(|found| found.map(|moves| moves.len()))
        };
        if game.is_idle(piece, length, shortest)? {
            game.pieces.remove(piece);
            game.start.remove(piece);
        }
    }
    Ok(game)
}

/// Of each layer, the positions that have exactly one shortest solution, for as long as there are any.
pub(super) fn with_one_solution<K: Key>(
    space: &dyn StateSpace<K>,
    layers: &[Layer<K>],
    meter: &mut WorkMeter,
) -> Result<Vec<List<K>>, Stop> {
    let memory = &meter.budget.memory;
    let sorted = |layer: &Layer<K>| {
        let mut keys = List::new(memory)?;
        layer.keys().try_for_each(|key| keys.push(key)).map(|()| keys.sort_unstable()).map(|()| keys)
    };
    let (mut batch, mut singles) = (Children::new(space, memory)?, Vec::<List<K>>::new());
    let mut nearer = List::new(memory)?;
    for layer in layers {
        let (keys, mut single) = (sorted(layer)?, List::new(memory)?);
        for &key in keys.iter() {
            let children = space.children(key, &mut batch);
            let onward =
                children.iter().map(|child| child.key).filter(|child| nearer.binary_search(child).is_ok());
            let only = onward.exactly_one().ok();
            if singles
                .last()
                .is_none_or(|before| only.is_some_and(|child| before.binary_search(&child).is_ok()))
            {
                single.push(key)?;
            }
            meter.spend(1, children.len())?;
        }
        if single.is_empty() {
            break;
        }
        singles.push(single);
        nearer = keys;
    }
    Ok(singles)
}
