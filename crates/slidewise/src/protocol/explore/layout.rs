//! Where each node is drawn. Its column is given, so only its place across the columns is sought.
//!
//! The places begin as a principal component of the distances from a few pivots (Harel and Koren's
//! high-dimensional embedding). Then the graph-drawing library's springs and charges spread them.

use fjadra::{Link, ManyBody, SimulationBuilder};

use super::region::breadth_first;
use crate::search::{Budget, Stop};

const PIVOTS: usize = 48;
const COMPONENTS: usize = 4;
const POWER_ITERATIONS: usize = 16;
/// A move's length in the library's units.
const MOVE: f64 = 30.0;
const REPULSION: f64 = 100.0;
/// Springs cost little beside charges, so each step of the simulation has so many passes over them.
const SPRING_PASSES: usize = 10;
/// The steps times the nodes. Large graphs begin well enough to need few.
const WORK: usize = 150_000;

/// For each node of a connected graph: about its column, and its place across.
pub(super) fn places(
    columns: &[usize],
    edges: &[(u32, u32)],
    budget: &Budget,
) -> Result<Vec<[f32; 2]>, Stop> {
    let across = smoothest_component(pivot_distances(columns, edges, budget)?, edges);
    // Nodes that lay on one point could not be told apart, nor pushed apart.
    let scatter = |node: usize, irrational: f64| 0.6 * ((node as f64 * irrational).fract() - 0.5);
    let place = |node: usize| {
        [columns[node] as f64 + scatter(node, 0.618_034), across[node] + scatter(node, 0.754_878)]
    };
    let mut places: Vec<_> = (0..columns.len()).map(|node| place(node).map(|moves| moves * MOVE)).collect();
    let steps = (WORK / places.len()).clamp(4, 100);
    for step in 0..steps {
        budget.check()?;
        let springs = Link::new(edges.iter().map(|&(from, to)| (from as usize, to as usize)));
        let mut simulation = SimulationBuilder::new()
            .with_alpha(1.0 - 0.9 * step as f64 / steps as f64)
            .build(places.iter().copied())
            .add_force("1 springs", springs.distance(0.0).iterations(SPRING_PASSES))
            .add_force("2 charges", ManyBody::new().strength(-REPULSION / (places.len() as f64).sqrt()));
        simulation.tick(1);
        // The library cannot pin one coordinate alone.
        places.iter_mut().zip(simulation.positions()).for_each(|(place, [_, across])| place[1] = across);
    }
    Ok(places.into_iter().map(|place| place.map(|units| (units / MOVE * 1e3).round() as f32 / 1e3)).collect())
}

/// For pivots that lie far apart, each node's distance, less the mean of its column.
fn pivot_distances(columns: &[usize], edges: &[(u32, u32)], budget: &Budget) -> Result<Vec<Vec<f64>>, Stop> {
    let mut neighbours = vec![Vec::new(); columns.len()];
    for &(from, to) in edges {
        neighbours[from as usize].push(to);
        neighbours[to as usize].push(from);
    }
    let sums = |values: &[f64]| {
        let mut sums = vec![0.0; columns.len()];
        columns.iter().zip(values).for_each(|(&column, value)| sums[column] += value);
        sums
    };
    let (counts, mut to_nearest) = (sums(&vec![1.0; columns.len()]), vec![u32::MAX; columns.len()]);
    let from_next_pivot = |_| {
        budget.check()?;
        let pivot = (0..columns.len()).max_by_key(|&node| to_nearest[node]).unwrap_or_default();
        let steps = breadth_first(&neighbours, &[pivot as u32]).into_iter().flatten();
        let note = |(steps, nearest): (u32, &mut u32)| {
            *nearest = steps.min(*nearest);
            f64::from(steps)
        };
        let distances: Vec<_> = steps.zip(&mut to_nearest).map(note).collect();
        let totals = sums(&distances);
        Ok(distances
            .iter()
            .zip(columns)
            .map(|(far, &column)| far - totals[column] / counts[column])
            .collect())
    };
    (0..PIVOTS).map(from_next_pivot).collect()
}

/// Of the first few principal components, the one that stretches the edges least. The very first often folds a
/// puzzle's mirror halves onto each other.
fn smoothest_component(mut axes: Vec<Vec<f64>>, edges: &[(u32, u32)]) -> Vec<f64> {
    let mut best = (f64::INFINITY, vec![0.0; axes[0].len()]);
    for _ in 0..COMPONENTS {
        let Some(component) = principal_component(&axes) else { break };
        let variance = dot(&component, &component);
        let stretch = |&(from, to): &(u32, u32)| (component[from as usize] - component[to as usize]).powi(2);
        let roughness = edges.iter().map(stretch).sum::<f64>() / variance;
        for axis in &mut axes {
            let share = dot(axis, &component) / variance;
            add(axis, -share, &component);
        }
        if roughness < best.0 {
            best = (roughness, component);
        }
    }
    best.1
}

/// By power iteration, on the scale of one axis. `None` once the axes are spent.
fn principal_component(axes: &[Vec<f64>]) -> Option<Vec<f64>> {
    let mut component = axes.iter().find(|axis| dot(axis, axis) > 1e-6)?.clone();
    for _ in 0..POWER_ITERATIONS {
        let weights: Vec<_> = axes.iter().map(|axis| dot(axis, &component)).collect();
        let length = (dot(&weights, &weights) * axes.len() as f64).sqrt();
        component.fill(0.0);
        axes.iter().zip(weights).for_each(|(axis, weight)| add(&mut component, weight / length, axis));
    }
    Some(component)
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

fn add(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}
