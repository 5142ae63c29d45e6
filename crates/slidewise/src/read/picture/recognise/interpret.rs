//! Which kind of puzzle one grid holds, and how far its outline can be trusted.

use itertools::Itertools;

use super::{COHERENT, POOR, Recogniser, UNREADABLE, no_board, refuse};
use crate::{
    error::{Error, Remedy},
    grid::Cell,
    read::picture::{
        board::{Evidence, Located, Look},
        kinds::{Draft, blocks, gems, numbers},
    },
    settings::{Kind, Movement},
};

/// Below this credibility, a reading is none unless the user gave its size.
const CREDIBLE: f64 = 0.42;
/// The cells along an edge that is less plain than this are in doubt.
const SHARP: f64 = 0.7;
/// A look with a smaller share of the probability is not tried.
const POSSIBLE: f32 = 0.03;
/// Below this share, the kind is in doubt.
const CERTAIN: f32 = 0.9;

impl Recogniser<'_> {
    pub(super) fn interpret(&self, board: &Located) -> Result<Draft, Error> {
        let (grid, is_fixed) = (board.grid, self.hints.size.is_some());
        if board.coherence < CREDIBLE && !is_fixed {
            return Err(no_board());
        }
        let evidence = Evidence::gather(self.picture, &grid);
        let shares = self.allowed(evidence.looks());
        let share = |look: Look| shares[look as usize];
        let read = |look| match look {
            // Numbers tell for themselves whether they were read, and may stand on picture tiles.
            Look::Numbers if share(look) + share(Look::Picture) > POSSIBLE => {
                let draft = numbers::read(self.picture, grid, is_fixed);
                Some((if draft.misfit < POOR { 10.0 } else { share(look) }, draft))
            }
            _ if share(look) < POSSIBLE => None,
            Look::Lanes | Look::Free => {
                Some((share(look), blocks::read(self.picture, &evidence, grid, look, self.hints)))
            }
            Look::Gems => Some((share(look), gems::read(self.picture, &evidence, grid, is_fixed))),
            Look::Numbers | Look::Picture => None,
        };
        let weight = |share: f32, misfit: f32| share * (-6.0 * misfit).exp();
        let drafts = Look::ALL.into_iter().filter_map(read);
        let drafts = drafts.map(|(share, draft)| (weight(share, draft.misfit), draft)).collect_vec();
        let total = drafts.iter().map(|(weight, _)| weight).sum::<f32>() + weight(share(Look::Picture), POOR);
        let is_readable = |(weight, draft): &(f32, Draft)| {
            let is_expected = is_fixed || credibility(board, draft) > CREDIBLE;
            self.is_laid || (draft.misfit < UNREADABLE && *weight > 0.3 * total && is_expected)
        };
        match drafts.into_iter().max_by(|one, other| one.0.total_cmp(&other.0)).filter(is_readable) {
            Some((weight, mut draft)) => {
                doubt_the_grid(board, &mut draft, weight / total);
                Ok(draft)
            }
            None if board.coherence < COHERENT => Err(no_board()),
            None if share(Look::Picture) > 0.5 => Err(refuse(
                "these seem to be the tiles of a picture, which only the solved picture can tell apart",
                Remedy::GoalPicture,
            )),
            None => Err(refuse(
                &format!("the picture has a grid of {} cells, but they make no puzzle", grid.size),
                if self.kind().is_some() { Remedy::Crop } else { Remedy::Kind },
            )),
        }
    }

    /// The probabilities of the looks, given the hints.
    fn allowed(&self, seen: [f32; 5]) -> [f32; 5] {
        let excluded =
            self.hints.movement.map(|way| if way == Movement::Lanes { Look::Free } else { Look::Lanes });
        let allows =
            |look: Look| self.kind().is_none_or(|kind| kind == look.kind()) && excluded != Some(look);
        let odds = Look::ALL.map(|look| if allows(look) { seen[look as usize] + 1e-4 } else { 0.0 });
        odds.map(|own| own / odds.iter().sum::<f32>())
    }
}

/// Buttons and text can look like a faint board, and most often a narrow one.
fn credibility(board: &Located, draft: &Draft) -> f64 {
    if draft.settings.kind == Some(Kind::Tiles) {
        return 1.0 - f64::from(draft.misfit);
    }
    let narrowness = 4usize.saturating_sub(board.grid.size.rows.min(board.grid.size.columns));
    board.coherence - 0.6 * f64::from(draft.misfit) - 0.12 * narrowness as f64
}

/// `certainty` is that of the draft's kind.
fn doubt_the_grid(board: &Located, draft: &mut Draft, certainty: f32) {
    let (size, kind) = (draft.grid.size, draft.settings.kind);
    // A square of numbers that are all there vouches for its grid.
    if kind == Some(Kind::Tiles) && draft.doubts.is_empty() && size.rows == size.columns && size.rows > 2 {
        return;
    }
    let is_recut = kind == Some(Kind::Tiles) && size != board.grid.size;
    if draft.misfit > POOR || certainty < CERTAIN || board.coherence < COHERENT || is_recut {
        return draft.doubt_all();
    }
    // Above a pile of gems, a board need not end anywhere.
    let has_air = kind == Some(Kind::Gems) && draft.labels[..size.columns].contains(&".".into());
    let is_vague = |&Cell { row, column }: &Cell| {
        let is_along = [row == 0 && !has_air, column == size.columns - 1, row == size.rows - 1, column == 0];
        is_along.into_iter().zip(board.edges).any(|(is_along, sharpness)| is_along && sharpness < SHARP)
    };
    draft.doubts.extend(size.cells().filter(is_vague));
}
