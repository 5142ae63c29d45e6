//! Lists every position that can be reached, and how far each is from the goal.

use super::{
    BlockGame, Position,
    bfs::{Layer, by_distance},
    meter::WorkMeter,
    model::Model,
    movegen::{AnySpace, Children, Detail, Key, KeyNode, StateSpace, with_space},
    parts::Piece,
    solve,
};
use crate::{
    rules::Rules,
    search::{Aim, Budget, Census, List, Memory, Stop, Unfinished},
};

pub(crate) fn census(game: &BlockGame, budget: &Budget) -> Result<Census<Position>, Unfinished> {
    let model = Model::new(game);
    let any_space = AnySpace::new(&model, Detail::Every, &budget.memory)?;
    let (mut from_start, mut meter) = (Vec::new(), WorkMeter::new(budget, None));
    let counted = with_space!(&any_space, space => count(&model, space, &mut from_start, &mut meter));
    drop(meter);
    let mut census = counted.map_err(|stop| match from_start.iter().sum() {
        0 => stop.into(),
        states => Unfinished::Stopped { stop, states, from_start },
    })?;
    let Some(length) = census.distance else { return Ok(census) };
    let shortest =
        |game: &BlockGame, max_moves| solve(game, Aim { max_moves, ..Aim::OPTIMAL }, budget).length();
    let if_idle = |(index, piece): (usize, &Piece)| {
        game.is_idle(index, length, shortest).map(|is_idle| is_idle.then(|| piece.label.clone())).transpose()
    };
    census.idle = game.pieces.iter().enumerate().filter_map(if_idle).collect();
    Ok(census)
}

/// Keeps those of some positions that are this far from the goal.
type Sieve<'a> = Box<dyn Fn(&mut Vec<Position>, usize) -> Result<(), Stop> + 'a>;

/// Lists every position by its distance. `None` if there are more than `most`.
pub(crate) fn distance_table<'a>(
    game: &'a BlockGame,
    most: u64,
    budget: &'a Budget,
) -> Result<Option<Sieve<'a>>, Stop> {
    let model = Model::new(game);
    match AnySpace::new(&model, Detail::Every, &budget.memory)? {
        AnySpace::One(space) => sieve(model, space, most, budget),
        AnySpace::Two(space) => sieve(model, space, most, budget),
        AnySpace::Four(space) => sieve(model, space, most, budget),
        AnySpace::Many(space) => sieve(model, space, most, budget),
    }
}

fn sieve<'a, K: Key>(
    model: Model<'a>,
    space: Box<dyn StateSpace<K>>,
    most: u64,
    budget: &'a Budget,
) -> Result<Option<Sieve<'a>>, Stop> {
    let (start, mut meter) = (space.pack(&model.start), WorkMeter::new(budget, None));
    let Some(layers) = by_distance(&*space, (start, most), &mut Vec::new(), &mut meter)? else {
        return Ok(None);
    };
    Ok(Some(Box::new(move |positions, distance| {
        let key = |position: &Position| space.pack(&model.slots_of(position));
        let nodes = Vec::from_iter(positions.iter().map(key).map(KeyNode::root));
        let here = layers[distance].all_of(&nodes, &budget.memory)?;
        positions.retain(|position| here.binary_search(&key(position)).is_ok());
        Ok(())
    })))
}

fn count<K: Key>(
    model: &Model,
    space: &dyn StateSpace<K>,
    from_start: &mut Vec<u64>,
    meter: &mut WorkMeter,
) -> Result<Census<Position>, Stop> {
    let (game, start, memory) = (model.game, space.pack(&model.start), &meter.budget.memory);
    let layers = by_distance(space, (start, u64::MAX), from_start, meter)?.unwrap_or_default();
    let distance = layers.iter().position(|layer| layer.keys().any(|key| key == start));
    let pack = |child: Position| KeyNode::root(space.pack(&model.slots_of(&child)));
    let children: Vec<_> = game.children(&game.start).map(pack).collect();
    Ok(Census {
        states: from_start.iter().sum(),
        histogram: layers.iter().map(|layer| layer.len() as u64).collect(),
        hardest: layers.last().and_then(|layer| layer.keys().min()).map(|key| space.position(model, key)),
        distance,
        shortest_solutions: distance
            .map_or(Ok(0), |distance| ways(space, start, &layers[..distance], meter))?,
        after_moves: distances_of(&children, &layers, distance.unwrap_or(0), memory)?,
        idle: Ok(Vec::new()),
    })
}

/// The distances of the neighbours of a position that is itself at this distance.
fn distances_of<K: Key>(
    nodes: &[KeyNode<K>],
    layers: &[Layer<K>],
    distance: usize,
    memory: &Memory,
) -> Result<Vec<Option<usize>>, Stop> {
    let mut distances = vec![None; nodes.len()];
    for (depth, layer) in layers.iter().enumerate().skip(distance.saturating_sub(1)).take(3) {
        let here = layer.all_of(nodes, memory)?;
        let found =
            distances.iter_mut().zip(nodes).filter(|(_, node)| here.binary_search(&{ node.key }).is_ok());
        found.for_each(|(distance, _)| *distance = Some(depth));
    }
    Ok(distances)
}

/// The number of ways from `start` down through all the layers.
fn ways<K: Key>(
    space: &dyn StateSpace<K>,
    start: K,
    layers: &[Layer<K>],
    meter: &mut WorkMeter,
) -> Result<u128, Stop> {
    let memory = &meter.budget.memory;
    let mut batch = Children::new(space, memory)?;
    let (mut keys, mut ways) = (List::filled(1, start, memory)?, List::filled(1, 1u128, memory)?);
    for layer in layers.iter().rev() {
        let (mut children, mut parents) = (List::new(memory)?, List::new(memory)?);
        for (parent, &key) in keys.iter().enumerate() {
            space.children(key, &mut batch).iter().try_for_each(|&child| children.push(child))?;
            parents.resize(children.len(), parent)?;
            meter.spend(1, batch.children().len())?;
        }
        keys = layer.all_of(&children, memory)?;
        let mut onward = List::filled(keys.len(), 0u128, memory)?;
        for (child, &parent) in children.iter().zip(&parents[..]) {
            if let Ok(index) = keys.binary_search(&{ child.key }) {
                onward[index] = onward[index].saturating_add(ways[parent]);
            }
        }
        ways = onward;
    }
    Ok(ways.iter().fold(0, |all, &more| all.saturating_add(more)))
}
