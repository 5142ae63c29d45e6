//! Measures every arrangement of a box. Each that can be solved lies in the component of one that is solved.

use std::collections::BTreeMap;

use foldhash::HashSet;
use itertools::Itertools;

use super::{drawn, tray::Tray};
use crate::{
    blocks::{
        BlockGame, Position,
        bfs::{Layer, by_distance},
        generate::{
            fingerprint::{Hasher, mixed},
            rating::with_one_solution,
        },
        meter::WorkMeter,
        model::Model,
        movegen::{AnySpace, Detail, Key, StateSpace, with_space},
    },
    rules::Rules,
    search::{Budget, Interval, Order, Reservation, Seen, Shortfall, Stop, Store},
};

/// The most arrangements that are listed for puzzles of a given length. It is fixed, so that a seed's puzzles are too.
const MOST_LISTED: u128 = 10_000_000;
/// For the hardest, as many as a slow machine measures in the time.
const LISTED_A_SECOND: f64 = 3e6;
const BYTES_PER_CANDIDATE: usize = 200;

/// What was chosen from a box's arrangements.
pub(crate) struct Survey {
    /// With their lengths.
    pub puzzles: Vec<(BlockGame, usize)>,
    /// Mirror images count apart.
    pub arrangements: u128,
    /// How many can be solved, or why not all were measured.
    pub solvable: Result<u64, Stop>,
    /// Whether some of the puzzles can be reached from others.
    pub are_connected: bool,
}

/// `None` if the arrangements are too many.
pub(crate) fn survey(
    game: &BlockGame,
    order: &Order,
    seen: &Seen,
    budget: &Budget,
) -> Result<Option<Survey>, Shortfall> {
    let tray = Tray::new(game);
    let in_time = budget
        .time_left()
        .filter(|_| order.hardest)
        .map(|left| (left.as_secs_f64() * LISTED_A_SECOND) as u128);
    let Some(arrangements) = tray.count(budget)?.filter(|&count| count <= in_time.unwrap_or(MOST_LISTED))
    else {
        return Ok(None);
    };
    let lengths = order.length.unwrap_or(Interval::new(1, usize::MAX));
    let room = budget.memory.reserve(0)?;
    let mut pool =
        Pool { game, order, lengths, seen, by_length: BTreeMap::new(), solvable: 0, longest: 0, room };
    let solvable = pool.measure(&tray, budget).map(|()| pool.solvable);
    let (chosen, are_connected) = match solvable {
        Err(stop) if !order.hardest => return Err(stop.into()),
        Err(_) => pool.choose(),
        Ok(_) => pool.choose_all()?,
    };
    let puzzle = |(length, candidate): (usize, &Candidate)| {
        Some((drawn(&game.restarted(candidate.position.clone()))?, length))
    };
    Ok(Some(Survey {
        puzzles: chosen.into_iter().filter_map(puzzle).collect(),
        arrangements,
        solvable,
        are_connected,
    }))
}

#[derive(Clone)]
struct Candidate {
    /// Random, but the same for a mirror image. The least are a uniform sample.
    rank: u128,
    component: u128,
    position: Position,
}

/// As many arrangements of one length as an order could take, by their ranks.
#[derive(Default)]
struct Sample {
    any: BTreeMap<u128, Candidate>,
    one_of_each_component: BTreeMap<u128, Candidate>,
}

type Choice<'a> = (Vec<(usize, &'a Candidate)>, bool);

struct Pool<'a> {
    game: &'a BlockGame,
    order: &'a Order,
    lengths: Interval,
    seen: &'a Seen,
    by_length: BTreeMap<usize, Sample>,
    solvable: u64,
    longest: usize,
    room: Reservation,
}

impl Pool<'_> {
    fn measure(&mut self, tray: &Tray, budget: &Budget) -> Result<(), Stop> {
        let (mut measured, meter) = (Store::new(&budget.memory)?, &mut WorkMeter::new(budget, None));
        tray.solved(budget, &mut |arrangement| {
            if measured.number_of(&arrangement.images.exact()).is_some() {
                return Ok(());
            }
            let game = tray.game.restarted(arrangement.position.clone());
            let model = Model::new(&game);
            with_space!(&AnySpace::new(&model, Detail::Every, &budget.memory)?, space => {
                let layers = by_distance(space, (space.pack(&model.start), u64::MAX), &mut Vec::new(), meter)?;
                self.add_component(&model, space, &layers.unwrap_or_default(), &mut measured, meter)
            })
        })
    }

    fn add_component<K: Key>(
        &mut self,
        model: &Model,
        space: &dyn StateSpace<K>,
        layers: &[Layer<K>],
        measured: &mut Store<u128, ()>,
        meter: &mut WorkMeter,
    ) -> Result<(), Stop> {
        let (mut hasher, mut component) = (Hasher::new(model), u128::MAX);
        for images in layers[0].keys().map(|key| hasher.of(space, key)) {
            component = component.min(images.least());
            measured.insert(images.exact(), ())?;
        }
        self.solvable += layers.iter().map(|layer| layer.len() as u64).sum::<u64>();
        self.longest = self.longest.max(layers.len() - 1);
        let singles = self.order.unique.then(|| with_one_solution(space, layers, meter)).transpose()?;
        let (lengths, mut taken) = (self.lengths, 0);
        for length in (1..singles.as_ref().map_or(layers.len(), Vec::len))
            .rev()
            .filter(|&length| lengths.contains(length))
        {
            meter.spend(0, layers[length].len())?;
            let keys = singles
                .as_ref()
                .map_or_else(|| layers[length].keys().collect_vec(), |singles| singles[length].to_vec());
            let hashes = keys.into_iter().map(|key| (hasher.of(space, key).least(), key));
            let fresh = hashes.filter(|(hash, _)| self.seen.number_of(hash).is_none());
            let ranked =
                fresh.map(|(hash, key)| (mixed(hash ^ u128::from(self.order.seed)), key)).sorted_unstable();
            let candidates = ranked.dedup_by(|one, other| one.0 == other.0).map(|(rank, key)| Candidate {
                rank,
                component,
                position: space.position(model, key),
            });
            let has_gates = self.game.ground.contains(&crate::blocks::Ground::Gate);
            let is_drawable = |candidate: &Candidate| {
                !has_gates || drawn(&self.game.restarted(candidate.position.clone())).is_some()
            };
            let candidates = candidates.filter(is_drawable).take(self.order.count).collect_vec();
            taken += candidates.len();
            self.add(length, candidates)?;
            if self.order.hardest && taken >= self.order.count {
                break;
            }
        }
        Ok(())
    }

    /// One component's, by rank.
    fn add(&mut self, length: usize, candidates: Vec<Candidate>) -> Result<(), Stop> {
        let Sample { any, one_of_each_component } = self.by_length.entry(length).or_default();
        let first = candidates.first().cloned().into_iter().collect();
        for (kept, more) in [(one_of_each_component, first), (any, candidates)] {
            let before = kept.len();
            kept.extend(more.into_iter().map(|candidate: Candidate| (candidate.rank, candidate)));
            (self.order.count..kept.len()).for_each(|_| drop(kept.pop_last()));
            self.room.grow((kept.len() - before) * (BYTES_PER_CANDIDATE + size_of_val(&*self.game.start)))?;
        }
        Ok(())
    }

    fn choose_all(&self) -> Result<Choice<'_>, Shortfall> {
        let (choice, longest) = (self.choose(), self.longest);
        let needed = self
            .order
            .length
            .map_or(1, |lengths| if self.order.spread { lengths.most } else { lengths.least });
        Err(Shortfall::Refused(match choice.0.len() {
            _ if self.solvable == 0 => "no arrangement of these pieces meets the goal".into(),
            _ if longest < needed => {
                format!("the hardest arrangement of these pieces has the length {longest}")
            }
            found if found < self.order.count => {
                format!("these pieces make only {found} such puzzles, mirror images aside")
            }
            _ => return Ok(choice),
        }))
    }

    /// The order's puzzles. The long ones choose first, since few components have any.
    fn choose(&self) -> Choice<'_> {
        let mut chooser = Chooser::default();
        let of_length = |length: usize| {
            let sample = self.by_length.get(&length).into_iter();
            sample
                .flat_map(|sample| sample.one_of_each_component.values().chain(sample.any.values()))
                .map(move |one| (length, one))
        };
        let mut all = self.by_length.keys().rev().flat_map(|&length| of_length(length)).collect_vec();
        if self.order.spread {
            let lengths = self.order.length.unwrap_or(Interval::new(1, self.longest.max(1)));
            let mut due = 0;
            for (length, share) in lengths.shares(self.order.count, 1).rev() {
                due += share;
                chooser.take(&of_length(length).collect_vec(), due);
            }
        }
        if !self.order.hardest {
            all.sort_by_key(|(_, candidate)| candidate.rank);
        }
        chooser.take(&all, self.order.count);
        let Chooser { mut chosen, components, .. } = chooser;
        chosen.sort_by_key(|&(length, _)| if self.order.hardest { usize::MAX - length } else { length });
        let are_connected = components.len() < chosen.len();
        (chosen, are_connected)
    }
}

#[derive(Default)]
struct Chooser<'a> {
    chosen: Vec<(usize, &'a Candidate)>,
    ranks: HashSet<u128>,
    components: HashSet<u128>,
}

impl<'a> Chooser<'a> {
    /// Takes candidates in turn until it has so many: first those of new components, and then any.
    fn take(&mut self, candidates: &[(usize, &'a Candidate)], due: usize) {
        for may_connect in [false, true] {
            for &(length, candidate) in candidates {
                let is_apart = !self.components.contains(&candidate.component);
                if self.chosen.len() < due && (may_connect || is_apart) && self.ranks.insert(candidate.rank) {
                    self.components.insert(candidate.component);
                    self.chosen.push((length, candidate));
                }
            }
        }
    }
}
