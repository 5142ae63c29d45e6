//! What a generator is asked for, and what it delivers.

use std::ops::ControlFlow;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::{Number, Value};

use super::{Interval, Shard, Stop, Store};
use crate::{
    grid::Size,
    settings::{Kind, Metric, Movement, RuleSet},
};

/// The puzzles to generate. A setting left as `None` takes the default for the kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Order {
    /// Their family.
    pub kind: Kind,
    /// The size of their boards.
    pub size: Option<Size>,
    /// How many; one unless given.
    #[serde(default = "one")]
    pub count: usize,
    /// Equal orders with equal seeds give equal puzzles, unless `hardest` is set.
    #[serde(default)]
    pub seed: u64,
    /// The length of their shortest solutions.
    pub length: Option<Interval>,
    /// The count is shared evenly among the lengths, and the shortest come first.
    #[serde(default)]
    pub spread: bool,
    /// Only puzzles with exactly one shortest solution.
    #[serde(default)]
    pub unique: bool,
    /// Plain scrambles of tiles are never repeated. Those of all other orders never are.
    #[serde(default)]
    pub distinct: bool,
    /// None of these. Each is a puzzle object, or any text with one puzzle or more.
    #[serde(default)]
    pub exclude: Vec<Value>,
    /// Blocks: a puzzle object or a text, whose pieces are arranged on its tray for its goal.
    pub like: Option<Value>,
    /// Tiles and blocks: what counts as one move.
    pub metric: Option<Metric>,
    /// Tiles: `standard`, `blank-first`, `snail`, or a whole board.
    pub goal: Option<String>,
    /// Tiles: the blank starts where the goal has it.
    #[serde(default)]
    pub blank_home: bool,
    /// Blocks: `lanes` for Rush Hour, `free` for Klotski.
    pub movement: Option<Movement>,
    /// Blocks: the number of pieces. Gems: the number of gems.
    pub pieces: Option<Interval>,
    /// Blocks: the number of walls. Gems: the number of stones, which JSON may also call `stones`.
    #[serde(alias = "stones")]
    pub walls: Option<Interval>,
    /// Blocks: the hardest that can be found within the time limit.
    #[serde(default)]
    pub hardest: bool,
    /// Blocks in lanes: every puzzle of the size, in place of `count` of them.
    #[serde(default)]
    pub all: bool,
    /// With `all`: only this part of them.
    pub shard: Option<Shard>,
    /// Gems: the rules.
    pub rules: Option<RuleSet>,
    /// Gems: the number of colours.
    pub colours: Option<usize>,
    /// In seconds, for all the puzzles together.
    #[serde(default, deserialize_with = "seconds")]
    pub time_limit: Option<f64>,
    /// Some of what the generator makes may be turned down, so it must offer all that there is.
    #[serde(skip)]
    pub(crate) is_sifted: bool,
}

/// With `arbitrary_precision`, a decimal that serde has buffered, as it does a request's, is no `f64`.
fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    let real = |number: Number| number.as_f64().ok_or_else(|| de::Error::custom("number out of range"));
    Option::deserialize(deserializer)?.map(real).transpose()
}

const fn one() -> usize {
    1
}

impl Order {
    /// One puzzle with default settings and the seed 0.
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            size: None,
            count: 1,
            seed: 0,
            length: None,
            spread: false,
            unique: false,
            distinct: false,
            exclude: Vec::new(),
            like: None,
            is_sifted: false,
            metric: None,
            goal: None,
            blank_home: false,
            movement: None,
            pieces: None,
            walls: None,
            hardest: false,
            all: false,
            shard: None,
            rules: None,
            colours: None,
            time_limit: None,
        }
    }

    /// How many are wanted, in words that follow "after 3 of".
    pub(crate) fn amount(&self) -> String {
        if self.all { "all the puzzles, so the list is not complete".into() } else { self.count.to_string() }
    }

    /// One of the seed's independent streams. Draw `u32` or `u64` from it, so that all platforms agree.
    pub(crate) fn rng(&self, stream: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(stream);
        rng
    }

    /// Runs a generator until it has delivered `count` games.
    #[cfg(test)]
    pub(crate) fn collect<G>(
        &self,
        generate: impl FnOnce(Deliver<G>) -> Result<(), Shortfall>,
    ) -> Result<Vec<(G, Option<usize>)>, Shortfall> {
        let mut games = Vec::new();
        generate(&mut |game, length| {
            games.push((game, length));
            if games.len() < self.count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(games)
    }
}

/// Takes each game as it is made, with its proved shortest length if that is known. It breaks once it has
/// enough. An order whose `count` is 0 is only checked.
pub(crate) type Deliver<'a, G> = &'a mut dyn FnMut(G, Option<usize>) -> ControlFlow<()>;

/// The fingerprints of puzzles.
pub(crate) type Seen = Store<u128, ()>;

/// Why a generator ended before it was told to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shortfall {
    /// The order is known to be impossible; this says why.
    Refused(String),
    Stopped(Stop),
}

impl From<Stop> for Shortfall {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
