//! Groups of things that look alike, when their number is unknown.

use itertools::Itertools;

/// By agglomerative clustering with average linkage, cut where the next merger would be the greatest leap.
pub(super) struct Clusters {
    /// Each thing's cluster, numbered by its first member.
    pub of: Vec<usize>,
    /// The things that lie near another cluster, or in one that is hardly apart.
    pub doubtful: Vec<usize>,
}

const MOST_CLUSTERS: usize = 14;
/// A thing is in doubt unless all other clusters are this many times as far as its own.
const APART: f32 = 1.6;

impl Clusters {
    /// Distances below `noise` mean nothing. `penalty` divides the leap of a way to group the things.
    pub fn new(distances: &[Vec<f32>], noise: f32, penalty: impl Fn(&[usize]) -> f32) -> Self {
        let count = distances.len();
        let (mut between, mut of) = (distances.to_vec(), (0..count).collect_vec());
        let (mut sizes, mut living) = (vec![1.0f32; count], of.clone());
        let (mut last, mut cuts) = (0.0, Vec::new());
        loop {
            let pairs = living.iter().copied().tuple_combinations();
            let Some((kept, gone)) = pairs.min_by(|&(a, b), &(c, d)| between[a][b].total_cmp(&between[c][d]))
            else {
                break;
            };
            let height = between[kept][gone];
            if living.len() <= MOST_CLUSTERS {
                cuts.push(((height + noise) / (last + noise) / penalty(&of), of.clone()));
            }
            let share = sizes[gone] / (sizes[kept] + sizes[gone]);
            for &other in &living {
                between[kept][other] += share * (between[gone][other] - between[kept][other]);
                between[other][kept] = between[kept][other];
            }
            sizes[kept] += sizes[gone];
            living.retain(|&cluster| cluster != gone);
            of.iter_mut().filter(|cluster| **cluster == gone).for_each(|cluster| *cluster = kept);
            last = height;
        }
        let best = super::least(cuts.iter().map(|(leap, _)| -leap));
        let (leap, of) = best.map_or((1.0, of), |best| cuts.swap_remove(best));
        let rivals = cuts.iter().filter(|(other, _)| other.powf(1.5) > leap).collect_vec();
        let is_doubtful = |&thing: &usize| {
            let mean = |cluster| {
                let members = of.iter().positions(|&other| other == cluster).filter(|&other| other != thing);
                let (sum, count) = members
                    .fold((0.0, 0.0), |(sum, count), other| (sum + distances[thing][other], count + 1.0));
                sum / count
            };
            let nearest = of
                .iter()
                .filter(|&&other| other != of[thing])
                .unique()
                .map(|&other| mean(other))
                .fold(f32::MAX, f32::min);
            // One that is alone has no mean, and is in doubt too.
            let is_apart = nearest + noise > APART * (mean(of[thing]) + noise);
            !is_apart || rivals.iter().any(|(_, rival)| rival[thing] != of[thing])
        };
        Self { doubtful: (0..count).filter(is_doubtful).collect(), of }
    }
}
