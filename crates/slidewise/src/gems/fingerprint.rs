//! A hash that is equal for boards that differ only in their colours, as mirror images, or by a sideways shift.

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_128;

use super::{EMPTY, GemGame};

pub(crate) fn fingerprint(game: &GemGame) -> u128 {
    let columns = game.size.columns;
    let pile = |column: usize| {
        game.start[column..]
            .iter()
            .copied()
            .step_by(columns)
            .rev()
            .take_while(|&gem| gem != EMPTY)
            .collect_vec()
    };
    let piles = (0..columns).map(pile).collect_vec();
    let first = piles.iter().position(|pile| !pile.is_empty()).unwrap_or(0);
    let piles = &piles[first..=piles.iter().rposition(|pile| !pile.is_empty()).unwrap_or(0)];
    hash(game, piles.iter()).min(hash(game, piles.iter().rev()))
}

/// Colours are numbered as they are met.
fn hash<'a>(game: &GemGame, piles: impl Iterator<Item = &'a Vec<char>>) -> u128 {
    let (mut colours, mut codes) = (Vec::new(), Vec::new());
    for &gem in piles.flat_map(|pile| pile.iter().chain(&[EMPTY])) {
        if game.is_plain(gem) && !colours.contains(&gem) {
            colours.push(gem);
        }
        let number = colours.iter().position(|&colour| colour == gem).map(|number| u32::MAX - number as u32);
        codes.extend(number.unwrap_or(gem.into()).to_le_bytes());
    }
    xxh3_128(&codes)
}

#[test]
fn colours_mirroring_and_shifts_make_no_other_board() {
    let of = |board| fingerprint(&super::tests::game(board, crate::settings::RuleSet::Panel));
    assert_eq!(of("..a./..b./.bba"), of(".b.../.a.../baa.."));
    assert!(["ab.a", "aba.", "ab.b", "ab.#", "ab.c"].map(of).iter().all_unique());
}
