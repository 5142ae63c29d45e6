mod files;
mod kinds;
mod painting;
mod refusals;

use itertools::Itertools;

use crate::{Game, Options};

/// Equal blocks touch, end to end and side by side.
const TRAFFIC: &str = "BBCCD./EF..DG/EFAAHG/I...HG/I#JJKK/..LLL.";
const KLOTSKI: &str = "BAAC/BAAC/DEEF/DGHF/I..J";

fn read(file: &[u8], settings: &str) -> Result<Game, crate::Error> {
    Game::read(file, &Options::parse(settings).unwrap())
}

/// With each label but `.` and `#` replaced by the order of its first appearance.
fn pattern<T: AsRef<str>>(cells: impl IntoIterator<Item = T>) -> Vec<String> {
    let cells = cells.into_iter().map(|cell| cell.as_ref().to_owned()).collect_vec();
    let labels = cells.iter().unique().collect_vec();
    let rank = |cell: &String| labels.iter().position(|&label| label == cell).unwrap().to_string();
    cells.iter().map(|cell| if ".#".contains(cell) { cell.clone() } else { rank(cell) }).collect()
}

/// The file is read as this board, whatever its labels, and with no doubt.
#[track_caller]
fn expect(file: &[u8], settings: &str, board: &str) -> Game {
    let game = read(file, settings).unwrap();
    assert_eq!(game.size().rows, board.split('/').count(), "{:?}", game.to_puzzle());
    assert_eq!(
        pattern(game.cells()),
        pattern(board.replace('/', "").chars().map(String::from)),
        "{:?}",
        game.to_puzzle()
    );
    assert_eq!(game.doubts(), []);
    game
}
