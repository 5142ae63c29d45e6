//! The human method's solution, divided into stages and put into words.

use super::{Rule, method::Manoeuvre};
use crate::{
    grid::{Cell, Direction},
    search::{Budget, List, Stop, Verdict},
    tiles::{Scramble, TileGame, TileMove, goals, route::Route},
};

pub(crate) struct Lesson {
    length: usize,
    /// Each manoeuvre, with the number of moves made before it.
    manoeuvres: List<(Manoeuvre, usize)>,
    /// The cell where the tile with each home starts.
    origins: Vec<u32>,
}

/// One stage of a [`Lesson`].
pub(crate) struct Passage<'a> {
    pub rule: Rule,
    /// The label and the home of the tile in hand.
    pub tile: Option<(&'a str, Cell)>,
    pub text: String,
    /// The number of its moves.
    pub length: usize,
}

/// What a stage takes once it is written out, beside its moves.
const STAGE_BYTES: usize = 320;

pub(crate) fn teach(game: &TileGame, budget: &Budget) -> Verdict<(Vec<TileMove>, Lesson)> {
    let scramble = match goals::target(game, budget) {
        Ok(scramble) => scramble,
        Err(impasse) => return impasse.verdict(game),
    };
    let lower_bound = goals::lower_bound(game, &scramble);
    match Lesson::with_moves(game, &scramble, budget) {
        Ok(solution) => Verdict::Solved { solution, lower_bound },
        Err(stop) => Verdict::GaveUp { stop, lower_bound },
    }
}

impl Lesson {
    fn with_moves(
        game: &TileGame,
        scramble: &Scramble,
        budget: &Budget,
    ) -> Result<(Vec<TileMove>, Self), Stop> {
        let mut route = Route::new(scramble, game.metric, budget)?;
        let (mut manoeuvres, mut room) = (List::new(&budget.memory)?, budget.memory.reserve(0)?);
        super::solve(scramble, |manoeuvre, steps| {
            room.grow(STAGE_BYTES)?;
            manoeuvres.push((manoeuvre, route.len()))?;
            route.append(steps)
        })?;
        let mut moves = route.into_moves();
        goals::stop_at_goal(game, &mut moves);
        manoeuvres.truncate(manoeuvres.partition_point(|&(_, start)| start < moves.len()));
        let lesson = Self { length: moves.len(), manoeuvres, origins: scramble.places() };
        Ok((moves, lesson))
    }

    pub fn passages<'a>(&'a self, game: &'a TileGame) -> impl Iterator<Item = Passage<'a>> {
        let ends = self.manoeuvres.iter().skip(1).map(|&(_, start)| start).chain([self.length]);
        self.manoeuvres.iter().zip(ends).map(|(&(manoeuvre, start), end)| {
            let label = |home| game.label_at(self.origins[game.size.index(home)] as usize);
            let tile = manoeuvre.home.map(|home| (label(home), home));
            let text = match tile {
                Some((label, home)) => format!("bring {label} to {home}: {}", manoeuvre.words()),
                None => manoeuvre.words(),
            };
            Passage { rule: manoeuvre.rule, tile, text, length: end - start }
        })
    }
}

impl Manoeuvre {
    /// In the board's own directions, which differ from the rule's where the frame is turned over.
    fn words(self) -> String {
        let side = |way: Direction| ["above it", "below it", "to its left", "to its right"][way as usize];
        let slide = |way: Direction| format!("blank {}, and slide it {}", side(way), way.word());
        let [inwards, sideways] = self.ways;
        match self.rule {
            Rule::BlankAbove | Rule::AlongRow => slide(inwards),
            Rule::BlankLeft | Rule::BlankRight | Rule::ChangeRow => slide(sideways),
            Rule::Staircase => format!("blank {} and {} by turns", side(inwards), side(sideways)),
            Rule::EndOfRow => {
                "it ends the row, so take its neighbour out and turn the two in together".into()
            }
            Rule::EndOfColumn => {
                "it ends the column, so take its neighbour out and turn the two in together".into()
            }
            Rule::FinalSquare => "turn the final 2x2 square until its three tiles are home".into(),
            Rule::Corridor => "slide the tiles along until the blank is in its place".into(),
        }
    }
}
