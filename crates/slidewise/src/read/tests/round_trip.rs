//! What is printed parses back to the same thing.

use std::collections::BTreeMap;

use rand::{
    Rng, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;

use super::{assert_all_read_as, board, reading};
use crate::{
    Axis, Board, Game, Kind, Match, Metric, Movement, Notation, Puzzle, RuleSet, Script, Side, Size,
    TextFormat,
    blocks::{self, GoalSpec, Setup, Square},
    gems,
    tiles::{self, Layout, TileGoal},
};

const LABELS: [&str; 35] = [
    "┌",
    "┐",
    "nil",
    "x\\",
    "８",
    "–",
    "“",
    "A",
    "B",
    "X",
    "R",
    "7",
    "12",
    "car",
    "goal:",
    "a:{\"b",
    "3x2:4",
    "曹",
    "é",
    "🚗",
    "<b>",
    "</svg>",
    "a&b;",
    "\"",
    "it's",
    "a,b",
    "|",
    "[",
    "{",
    "#1",
    "//",
    "\\n",
    "\u{1b}[31m",
    "+",
    "=",
];

fn size(random: &mut ChaCha8Rng) -> Size {
    Size::new(random.random_range(1..=5), random.random_range(1..=5))
}

/// Plain labels half of the time, and else troublesome ones.
fn labels(random: &mut ChaCha8Rng) -> Vec<String> {
    let mut labels: Vec<String> = if random.random() {
        ('A'..='Z').map(String::from).collect()
    } else {
        LABELS.map(String::from).into()
    };
    labels.shuffle(random);
    labels
}

fn random_tiles(random: &mut ChaCha8Rng) -> Option<Game> {
    let (size, metric) = (size(random), *[Metric::Step, Metric::Slide].choose(random)?);
    let mut tiles = Layout::Standard.tiles(size);
    tiles.shuffle(random);
    if random.random() {
        let goal = Layout::ALL.choose(random)?.tiles(size);
        return tiles::TileGame::numbered(size, tiles, &goal, metric).ok().map(Game::new);
    }
    let kinds = random.random_range(1..=size.area() as u32);
    tiles.iter_mut().for_each(|tile| *tile = (*tile).min(kinds));
    let mut pattern: Vec<_> = tiles.iter().map(|&tile| random.random_ratio(3, 4).then_some(tile)).collect();
    pattern.shuffle(random);
    let labels =
        ["_".to_owned()].into_iter().chain(labels(random)).take(*tiles.iter().max()? as usize + 1).collect();
    tiles::TileGame::new(size, labels, tiles, TileGoal::Pattern(pattern), metric)
        .ok()
        .filter(|_| size.area() > 1)
        .map(Game::new)
}

fn random_blocks(random: &mut ChaCha8Rng) -> Option<Game> {
    let (size, labels) = (size(random), labels(random));
    let square = |at: usize| match random.random_range(0..8) {
        _ if at == 0 => Square::Empty,
        0 => Square::Wall,
        1 => Square::Gate,
        2 | 3 => Square::Empty,
        _ => Square::Piece(labels[random.random_range(0..6)].clone()),
    };
    let board: Vec<Square> = (0..size.area()).map(square).collect();
    let keep = |square: &Square| {
        if *square == Square::Piece(labels[0].clone()) { square.clone() } else { Square::Empty }
    };
    let goal_spec = if random.random() {
        GoalSpec::Drawn {
            drawing: board.iter().map(keep).collect(),
            matching: *[Match::Label, Match::Shape].choose(random)?,
        }
    } else {
        GoalSpec::Exit { target: labels[0].clone(), side: *[Side::Left, Side::Bottom].choose(random)? }
    };
    let (metric, fixed) = (
        *[Metric::Step, Metric::Slide, Metric::Piece].choose(random)?,
        labels[1..random.random_range(1..3)].to_vec(),
    );
    let setup =
        Setup { size, board, goal_spec, movement: Movement::Free, metric, fixed, axes: BTreeMap::new() };
    blocks::BlockGame::new(setup).ok().map(Game::new)
}

/// Pieces that are labelled with their indices, as UNBLOCK's are.
fn random_lanes(random: &mut ChaCha8Rng) -> Option<Game> {
    let size = size(random);
    let (mut board, mut fixed, mut axes) = (vec![Square::Empty; size.area()], Vec::new(), BTreeMap::new());
    let mut count = 0;
    for _ in 0..12 {
        let (first, length) = (size.cell(random.random_range(0..size.area())), random.random_range(1..=3));
        let axis = if count == 0 || random.random() { Axis::Horizontal } else { Axis::Vertical };
        let (room, stride) = if axis == Axis::Horizontal {
            (size.columns - first.column, 1)
        } else {
            (size.rows - first.row, size.columns)
        };
        let cells = (0..length.min(room)).map(|along| size.index(first) + along * stride);
        if cells.clone().all(|at| board[at] == Square::Empty) {
            cells.for_each(|at| board[at] = Square::Piece(count.to_string()));
            axes.insert(count.to_string(), axis);
            fixed.extend(random.random_ratio(1, 5).then(|| count.to_string()));
            count += 1;
        }
    }
    let goal_spec = GoalSpec::Exit { target: "0".into(), side: Side::Right };
    blocks::BlockGame::new(Setup {
        size,
        board,
        goal_spec,
        movement: Movement::Lanes,
        metric: Metric::Slide,
        fixed,
        axes,
    })
    .ok()
    .map(Game::new)
}

fn random_gems(random: &mut ChaCha8Rng) -> Option<Game> {
    let size = size(random);
    let colours: Vec<char> = ["012#", "rgb*sox", "曹é,\"|/[-#"].choose(random)?.chars().collect();
    let heights: Vec<usize> = (0..size.columns).map(|_| random.random_range(0..=size.rows)).collect();
    let gem = |cell: crate::Cell| {
        if cell.row < heights[cell.column] { '.' } else { colours[random.random_range(0..colours.len())] }
    };
    let cells: Vec<char> = size.cells().map(gem).collect();
    gems::GemGame::new(size, &cells, *[RuleSet::GemSquares, RuleSet::Panel, RuleSet::Quest].choose(random)?)
        .ok()
        .map(|mut game| {
            game.settle();
            Game::new(game)
        })
}

fn games(count: usize) -> impl Iterator<Item = Game> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let makers = [random_tiles, random_blocks, random_lanes, random_gems];
    makers.into_iter().cycle().filter_map(move |make| make(&mut random)).take(count)
}

/// The game's cells, and the puzzle that it is written as.
fn face(game: &Game) -> (Size, Vec<String>, Puzzle) {
    (game.size(), game.owned_cells(), game.to_puzzle())
}

#[test]
fn a_written_puzzle_reads_back_unchanged() {
    for game in games(8000) {
        let json = serde_json::to_string(&game.to_puzzle()).unwrap();
        assert_eq!(reading(&json).map(|game| face(&game)), Ok(face(&game)), "{json}");
    }
}

#[test]
fn written_text_reads_back_unchanged_alone_and_in_a_pack() {
    let is_plain = |game: &Game| {
        game.cells().concat().bytes().all(|byte| byte.is_ascii_alphanumeric() || b".#-_*".contains(&byte))
    };
    let (mut plain, mut refused) = (Vec::new(), 0);
    for game in games(3000) {
        let Ok(text) = game.export(TextFormat::Text) else {
            refused += usize::from(is_plain(&game));
            continue;
        };
        assert_eq!(reading(&text).map(|game| face(&game)), Ok(face(&game)), "{text}");
        plain.extend(is_plain(&game).then_some((text, game)));
    }
    assert!(20 * refused < plain.len(), "{refused} of {}", plain.len());
    for pack in plain.chunks(3) {
        let text = pack.iter().map(|(text, _)| format!("{text}\n")).collect::<String>();
        let read = crate::read(text.as_bytes(), &crate::Options::default())
            .unwrap_or_else(|error| panic!("{text}: {error}"));
        let read: Vec<_> = read.into_iter().map(|game| game.map(|game| face(&game))).collect();
        assert_eq!(read, pack.iter().map(|(_, game)| Ok(face(game))).collect::<Vec<_>>(), "{text}");
    }
}

#[test]
fn written_unblock_json_reads_back_unchanged() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for game in (0..2000).filter_map(|_| random_lanes(&mut random)) {
        let json = game.export(TextFormat::Unblock).unwrap();
        assert_eq!(reading(&json).map(|game| face(&game)), Ok(face(&game)), "{json}");
    }
    let walled = reading("AA#/...").unwrap().export(TextFormat::Unblock).unwrap();
    assert!(walled.contains(r#"{"dir":"h","len":1,"row":0,"col":2,"fix":true}"#), "{walled}");
    assert!(reading("BAAC/BAAC/DEEF/DGHF/I..J").unwrap().export(TextFormat::Unblock).is_err());
}

#[test]
fn cells_in_an_array_read_back_unchanged() {
    for game in games(4000) {
        let puzzle = Puzzle { board: Board::from_cells(game.size(), game.cells()), ..game.to_puzzle() };
        let json = serde_json::to_string(&puzzle).unwrap();
        assert_eq!(reading(&json).map(|game| face(&game)), Ok(face(&game)), "{json}");
    }
}

#[test]
fn written_moves_read_back_unchanged_in_every_notation() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for start in games(3000) {
        let (mut game, mut moves) = (start.clone(), Vec::new());
        while let Some(next) = game.legal_moves().choose(&mut random).filter(|_| moves.len() < 6) {
            game.play(next).unwrap();
            moves.push(next.clone());
        }
        for notation in [Notation::Standard, Notation::Blank, Notation::Numbers, Notation::Signed] {
            let written = start.notate(&moves, notation).unwrap();
            for text in [written.to_string(), serde_json::to_string(&written).unwrap()] {
                assert_eq!(
                    Script::from(&text)
                        .play(&start, notation, &crate::search::Budget::unlimited())
                        .unwrap()
                        .moves,
                    written,
                    "{notation:?}: {text}"
                );
            }
        }
    }
}

/// Free blocks, whatever their shapes.
fn free(board: &str) -> String {
    serde_json::json!({"board": board, "kind": "blocks", "movement": "free"}).to_string()
}

#[test]
fn a_wall_among_quoted_labels_reads_back_unchanged() {
    let game = reading(&free("o\"\"#z}\"")).unwrap();
    let json = serde_json::to_string(&game.to_puzzle()).unwrap();
    assert_eq!(reading(&json).map(|game| face(&game)), Ok(face(&game)), "{json}");
}

#[test]
fn a_quoted_label_begins_no_game_id_and_no_array() {
    assert_all_read_as("4 1 2/5 0 3", &["\"3x2:4,1,2,5,0,3\""]);
    assert_all_read_as(
        r#"[["3x2:4", "(12?", "."], ["3x2:4", "(12?", "."]]"#,
        &[r#""3x2:4" "(12?" ./"3x2:4" "(12?" ."#],
    );
    let text = r#"8 6 6/5 5 4/3 . "a:{""b"/5 5 4"#;
    assert_eq!(board(&free(text)), Ok(text.into()));
}

#[test]
fn a_doubled_quote_counts_once_towards_the_limit_of_a_label() {
    let text = |quotes: usize| format!(r#"8 6 6/5 5 4/3 . "ab{}"/5 5 4"#, "\"\"".repeat(quotes));
    assert_eq!(board(&free(&text(254))), Ok(text(254)));
    assert!(board(&free(&text(255))).is_err());
}

#[test]
fn pieces_that_count_up_are_no_index() {
    for text in ["0032/1154", "kind: blocks\n0 0 3 2\n1 1 5 4"] {
        let puzzle = Puzzle { kind: Some(Kind::Blocks), movement: Some(Movement::Free), ..Puzzle::new(text) };
        assert_eq!(puzzle.game().map(|game| game.to_puzzle().board), Ok("0032/1154".into()));
    }
}
