//! Applies the decision tree to each tile in turn, and puts the stages of that solution into words.

use super::{DECISION_TREE, Rule, frame::WorkFrame, hand::Hand};
use crate::{
    grid::{Cell, Direction},
    search::{Budget, List, Stop, Verdict},
    tiles::{Scramble, TileGame, TileMove, goals, route::Route},
};

/// One rule, applied to one tile for as long as the decision tree chooses it.
#[derive(Clone, Copy, Debug)]
pub(in crate::tiles) struct Manoeuvre {
    rule: Rule,
    /// The home of the tile in hand, if there is one.
    home: Option<Cell>,
    /// The ways on the board towards the line being filled, and along it towards the home.
    ways: [Direction; 2],
}

/// Solves a solvable scramble, handing over each manoeuvre with the ways that its tiles go.
pub(in crate::tiles) fn solve(
    scramble: &Scramble,
    mut deliver: impl FnMut(Manoeuvre, &[Direction]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let blank_home = scramble.size.cell(scramble.blank_home());
    let mut hand = Hand::new(scramble.clone());
    let mut frame = WorkFrame::whole(scramble.size);
    let mut perform = |hand: &mut Hand, frame: WorkFrame, home: Option<Cell>| {
        let decide = |hand: &Hand| DECISION_TREE.decide(|question| hand.answer(question));
        let (rule, ways) =
            (decide(hand), [frame.direction_on_board(Direction::Up), hand.sideways_on_board()]);
        hand.steps.clear();
        hand.apply(rule);
        while home.is_some() && !hand.is_placed() && decide(hand) == rule {
            hand.apply(rule);
        }
        deliver(Manoeuvre { rule, home, ways }, &hand.steps)
    };
    // First the rows, and then, with the frame on its side, the columns of the last two.
    for _ in 0..if scramble.size.is_corridor() { 0 } else { 2 } {
        while frame.size.rows > 2 {
            // The blank's own line must come last, so from there on lines are taken from the other end.
            if frame.locate(blank_home).row == 0 {
                frame = frame.upside_down();
            }
            hand.look_at(frame);
            for column in 0..frame.size.columns {
                let home = hand.take(column);
                while !hand.is_placed() {
                    perform(&mut hand, frame, Some(home))?;
                }
            }
            frame = frame.without_top_row();
        }
        frame = frame.transposed();
    }
    if !hand.is_solved() {
        hand.look_at(frame);
        perform(&mut hand, frame, None)?;
    }
    Ok(())
}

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
        solve(scramble, |manoeuvre, steps| {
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
