//! A batch's file that is not one puzzle a line: a level pack, a table, a judge's cases. It is read whole, and each
//! of its puzzles becomes a line, so that ordering, resuming and the cluster need to know nothing of it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    error::{Error, ErrorKind, Input, Remedy},
    game::Game,
    protocol::Response,
    read::{self, Format, Member, Options, Puzzle},
    settings::Kind,
    write::json_line,
};

/// The record separator, which begins no puzzle.
const MARK: u8 = 0x1e;

/// Whether a file that begins with this line has one puzzle a line.
pub(super) fn stands_alone(line: &[u8], options: &Options) -> bool {
    let Ok(text) = read::decode(line) else { return true };
    let text = text.trim();
    let is_object = text.starts_with('{') && text.ends_with('}');
    // A row can be a puzzle by itself, as `1 0 2` is; and `Start:` has its goal on another line.
    let is_board = |game: &Game| {
        // Nine or sixteen letters may be a row of blocks or gems.
        let fewest = if game.kind() == Kind::Tiles { 8 } else { 17 };
        let is_whole = game.size().rows > 1 && game.size().area() >= fewest && text.len() >= fewest;
        text.contains(['/', '{']) || (is_whole && game.require_goal().is_ok())
    };
    match read::read_pack(text, options).1.as_deref() {
        Ok([only]) => is_object || (only.game.as_ref().is_ok_and(is_board) && !text.contains(": ")),
        Ok(_) => false,
        Err(_) => is_object,
    }
}

pub(super) fn is_on_one_line(line: &[u8], options: &Options) -> bool {
    read::decode(line)
        .is_ok_and(|text| read::read_pack(&text, options).1.is_ok_and(|members| members.len() > 1))
}

/// For each puzzle, the number of the line where it stands, and a line of its own.
pub(super) type Unpacked = Vec<(Option<usize>, Vec<u8>)>;

/// `None` if the lines are to be judged one by one after all.
pub(super) fn unpack(bytes: &[u8], options: &Options) -> Option<Result<Unpacked, Error>> {
    let text = read::decode(bytes).ok()?;
    let first = text.trim_start().lines().next()?.trim();
    let (format, members) = read::read_pack(&text, options);
    let fits_a_line = format.fits_a_line() || (format == Format::Json && first.len() > 1);
    let members = match members {
        Ok(members) if !fits_a_line || members.iter().any(has_aim) => members,
        _ if fits_a_line && is_faulty_list(&text, options) => return None,
        Ok(members) => members,
        Err(error) => return Some(Err(error)),
    };
    // Among boards of one line, a line that is none has an answer of its own, unless it is a count or each has a name.
    let is_mere_list = (format == Format::Boards || format.fits_a_line())
        && first.parse::<usize>().is_err()
        && (members.len() == 1 || members.iter().any(|member| member.id.is_none()))
        && text.lines().filter(|line| stands_alone(line.as_bytes(), options)).count() == members.len();
    (!is_mere_list)
        .then(|| Ok(members.into_iter().map(|member| (member.line, Packed::line(member))).collect()))
}

fn has_aim(member: &Member) -> bool {
    member.game.as_ref().is_ok_and(|game| game.require_goal().is_ok())
}

/// Whether a text that is no puzzle as a whole has one a line. Of a faulty board, a row or two are puzzles by chance.
fn is_faulty_list(text: &str, options: &Options) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("# "));
    let is_puzzle =
        |line: &&str| read::read_pack(line, options).1.is_ok_and(|members| members.iter().any(has_aim));
    lines().nth(2).is_none()
        || lines().any(|line| stands_alone(line.as_bytes(), options))
        || 2 * lines().filter(|line| line.len() > 32 || line.contains(['/', '{'])).count() > lines().count()
        || 3 * lines().filter(is_puzzle).count() > 2 * lines().count()
}

/// A puzzle that has been read, or why it could not be.
#[derive(Serialize, Deserialize)]
pub(super) enum Packed {
    Valid { puzzle: Box<Puzzle>, notes: Vec<String>, is_customary: bool },
    Refused { id: Option<Value>, kind: ErrorKind, input: Input, cause: String, remedy: Option<Remedy> },
}

impl Packed {
    fn line(Member { id, game, .. }: Member) -> Vec<u8> {
        let packed = match game {
            Ok(game) => Self::Valid {
                puzzle: game.to_puzzle().into(),
                notes: game.notes,
                is_customary: game.is_customary,
            },
            Err(Error { kind, input, cause, remedy, .. }) => Self::Refused { id, kind, input, cause, remedy },
        };
        let mut line = vec![MARK];
        serde_json::to_writer(&mut line, &packed).expect("a puzzle's keys are text");
        line
    }

    pub fn of(line: &[u8]) -> Option<Self> {
        serde_json::from_slice(line.strip_prefix(&[MARK])?).ok()
    }

    pub fn id(self) -> Option<Value> {
        match self {
            Self::Valid { puzzle, .. } => puzzle.id,
            Self::Refused { id, .. } => id,
        }
    }

    pub fn game(self) -> Option<Game> {
        let Self::Valid { puzzle, .. } = self else { return None };
        puzzle.game().ok()
    }

    /// What it is, without the words of its notes or its refusal, which a release may change.
    pub fn essence(self) -> Vec<u8> {
        match self {
            Self::Valid { puzzle, .. } => json_line(&puzzle),
            Self::Refused { id, kind, .. } => json_line(&(id, kind)),
        }
    }

    pub fn respond(self, answer: impl FnOnce(&Game) -> Result<Response, Error>) -> Response {
        let (id, error) = match self {
            Self::Valid { puzzle, notes, is_customary } => {
                match puzzle.game().and_then(|game| answer(&Game { notes, is_customary, ..game })) {
                    Ok(response) => return response,
                    Err(error) => (puzzle.id, error),
                }
            }
            Self::Refused { id, kind, input, cause, remedy } => {
                (id, Error { remedy, ..Error::new(kind, cause).about(input) })
            }
        };
        Response { id, ..error.into() }
    }
}
