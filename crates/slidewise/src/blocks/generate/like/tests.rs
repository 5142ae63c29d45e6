use std::time::Duration;

use foldhash::HashSet;
use itertools::Itertools;

use super::{Survey, Tray, survey};
use crate::{
    Puzzle,
    blocks::{BlockGame, Ground, generate::fingerprint, solve},
    game::Family,
    rules::Rules,
    search::{Aim, Budget, Interval, Order, Seen, Shortfall, oracle},
    settings::{Axis, Kind},
};

const KLOTSKI: &str = "BAAC/BAAC/DEEF/DGHF/I..J";

fn game(text: &str) -> BlockGame {
    let Family::Blocks(game) = Puzzle::new(text).game().unwrap().family else { panic!("{text}") };
    game
}

fn surveyed(text: &str, order: &Order) -> Result<Survey, Shortfall> {
    let budget = Budget::unlimited().within(Duration::from_secs(60));
    survey(&game(text), order, &Seen::new(&budget.memory).unwrap(), &budget).map(Option::unwrap)
}

fn hardest() -> Order {
    Order { hardest: true, ..Order::new(Kind::Blocks) }
}

#[test]
fn klotski_s_pieces_have_the_known_figures() {
    let found = surveyed(KLOTSKI, &hardest()).unwrap();
    assert_eq!((found.arrangements, found.solvable, found.puzzles[0].1), (65_880, Ok(53_954), 93));
    assert_eq!(solve(&found.puzzles[0].0, Aim::OPTIMAL, &Budget::unlimited()).proved_length(), Some(93));
}

/// Every corner for every piece, by the plain rules.
fn arrangements(game: &BlockGame) -> Vec<BlockGame> {
    let corners = |index: usize| {
        let (piece, own) = (&game.pieces[index], game.start[index]);
        let may_stand =
            |cell| game.size.contains(cell) && piece.may_stand_on(game.ground[game.size.index(cell)]);
        let fitting = game.size.cells().filter(move |&corner| piece.shape.at(corner).all(may_stand));
        fitting.filter(move |corner| match piece.axis {
            _ if piece.fixed => *corner == own,
            Some(Axis::Horizontal) if piece.named => corner.row == own.row,
            _ => true,
        })
    };
    let all =
        (0..game.pieces.len()).map(corners).multi_cartesian_product().map(|start| game.restarted(start));
    let cells = |game: &BlockGame| {
        game.pieces.iter().zip(&game.start).flat_map(|(piece, &at)| piece.shape.at(at)).all_unique()
    };
    all.filter(cells).unique_by(|game| fingerprint::tray_with(game, |_| true).exact()).collect()
}

#[test]
fn a_survey_agrees_with_solving_every_arrangement() {
    for text in [
        r#"{"board": "AB./AC./DD.", "goal": ".../..A/..A"}"#,
        r#"{"board": "AA.B/A.#./C...", "goal": "..../..../...C", "fixed": ["B"], "metric": "step"}"#,
        r#"{"board": "AB/C./DD", "goal": "../../AB", "match": "shape"}"#,
        r#"{"board": "AB-./CC..", "goal": "...A/...."}"#,
        r#"{"board": "..B./AAB./.CC./DD..", "movement": "lanes", "target": "A", "exit": "right"}"#,
    ] {
        let all = arrangements(&game(text));
        let solvable =
            Vec::from_iter(all.iter().filter_map(|game| Some((game, oracle::shortest_length(game)?))));
        let shows_gates = |game: &BlockGame| {
            game.setup().board.iter().filter(|square| **square == crate::blocks::Square::Gate).count()
                == game.ground.iter().filter(|&&ground| ground == Ground::Gate).count()
        };
        let longest = solvable.iter().filter(|(game, _)| shows_gates(game)).map(|&(_, length)| length).max();
        let found = surveyed(text, &hardest()).unwrap();
        let figures = (found.arrangements as usize, found.solvable, Some(found.puzzles[0].1));
        assert_eq!(figures, (all.len(), Ok(solvable.len() as u64), longest), "{text}");
    }
}

#[test]
fn a_booklet_rises_and_has_no_mirror_images() {
    let order =
        Order { spread: true, count: 30, length: Some(Interval::new(79, 93)), ..Order::new(Kind::Blocks) };
    let found = surveyed(KLOTSKI, &order).unwrap();
    let lengths = Vec::from_iter(found.puzzles.iter().map(|&(_, length)| length));
    assert!(
        lengths.len() == 30 && lengths.is_sorted() && lengths.iter().dedup().eq(&Vec::from_iter(79..=93))
    );
    let drawing = |game: &BlockGame, flips: bool| {
        let column = |column: usize, width: usize| if flips { 4 - column - width } else { column };
        let pieces = game.pieces.iter().zip(&game.start);
        pieces
            .map(|(piece, at)| (piece.shape.size, at.row, column(at.column, piece.shape.size.columns)))
            .sorted()
            .collect_vec()
    };
    let drawings = HashSet::from_iter(
        found.puzzles.iter().map(|(game, _)| drawing(game, false).min(drawing(game, true))),
    );
    assert!(drawings.len() == 30 && found.are_connected);
}

#[test]
fn what_a_box_cannot_give_is_refused_and_a_large_one_is_not_listed() {
    let too_long = Order { length: Some(94.into()), ..Order::new(Kind::Blocks) };
    assert!(matches!(surveyed(KLOTSKI, &too_long), Err(Shortfall::Refused(cause)) if cause.contains("93")));
    let cars = Tray::new(&game("BCDDE./BCF.EG/B.FAAG/HHHI.G/..JIKK/LLJMM."));
    assert!(cars.count(&Budget::unlimited()).unwrap().is_none_or(|count| count > 10_000_000));
}
