use std::collections::{HashMap, VecDeque};

use super::*;
use crate::{
    grid::{Direction, Size},
    search::{Budget, Memory},
    settings::Metric,
    tiles::pdb::{TableShape, cells_of, progress::FetchJob, store::TableStore},
};

/// The group's own steps from every placement of its tiles and the blank, by plain search.
fn plain_distances(key: PatternKey) -> HashMap<(Vec<u8>, usize), u8> {
    let goal = (cells_of(key.homes).map(|home| home as u8).collect::<Vec<_>>(), key.blank);
    let (mut distances, mut queue) = (HashMap::new(), VecDeque::from([(goal, 0)]));
    while let Some(((cells, blank), distance)) = queue.pop_front() {
        if distances.contains_key(&(cells.clone(), blank)) {
            continue;
        }
        for from in Direction::ALL.into_iter().filter_map(|way| key.size.step(key.size.cell(blank), way)) {
            let from = key.size.index(from);
            let moved: Vec<u8> = cells
                .iter()
                .map(|&cell| if usize::from(cell) == from { blank as u8 } else { cell })
                .collect();
            if moved == cells {
                queue.push_front(((moved, from), distance));
            } else {
                queue.push_back(((moved, from), distance + 1));
            }
        }
        distances.insert((cells, blank), distance);
    }
    distances
}

/// A distance that counts only the group's own steps, and counts them exactly, cannot overestimate.
#[test]
fn both_forms_hold_the_exact_distances_of_their_group() {
    let (store, budget) = (TableStore::new(None, Memory::new(usize::MAX)), Budget::unlimited());
    let job =
        FetchJob { task: String::new(), budget: &budget, memory: &store.memory, cost: 1, done: 0.into() };
    for (size, homes, blank_home) in [
        (Size::new(3, 3), 0b1_1111_0010, 0),
        (Size::new(4, 3), 0b1_1110, 0),
        (Size::new(5, 2), 0b11_0110, 9),
        (Size::new(5, 5), 0b110_0010, 0),
    ] {
        let key = PatternKey::of(size, homes, blank_home).0;
        let pattern = store.pattern(key, &job.progress(0)).unwrap();
        let (unpacked, distances) = (unpack(&pattern, &job.progress(0)).unwrap(), plain_distances(key));
        for ((cells, blank), &distance) in
            distances.iter().filter(|((cells, _), _)| size.area() < 25 || cells[0] % 8 == 0)
        {
            assert_eq!(
                pattern.place(cells, *blank).distance(),
                usize::from(distance),
                "{key} {cells:?} {blank}"
            );
            let code = (0..).zip(cells).map(|(tile, &cell)| pattern.weight(tile) * u32::from(cell)).sum();
            let entries = [pattern.entry(code), Unpacking::new(&pattern, Some(&unpacked), code).entry()];
            for (tile, direction) in
                (0..cells.len()).flat_map(|tile| Direction::ALL.map(|direction| (tile, direction)))
            {
                if size.step(size.cell(cells[tile].into()), direction) == Some(size.cell(*blank)) {
                    let mut after = cells.clone();
                    after[tile] = *blank as u8;
                    let rose = entries.map(|entry| entry & AdditivePdb::bit(tile, direction as usize) != 0);
                    assert_eq!(rose, [distances[&(after, cells[tile].into())] > distance; 2]);
                }
            }
        }
    }
}

#[test]
fn mirror_images_share_a_key_unless_the_blank_is_shut_in_differently() {
    let key = |homes, blank_home| PatternKey::of(Size::new(4, 4), homes, blank_home).0;
    assert_eq!(key(0x3330, 0), key(0xccc0, 0));
    assert_ne!(key(0x0012, 0), key(0x0012, 15));
}

/// Codes, and the addresses of bits, are 32 bits wide.
#[test]
fn every_table_is_small_enough_for_its_numbers() {
    for (rows, columns) in
        (2..=5).flat_map(|columns| (columns..=25 / columns).map(move |rows| (rows, columns)))
    {
        let size = Size::new(rows, columns);
        let strongest = TableShape::of(size, 0, Metric::Step).unwrap().0.plans().pop().unwrap();
        let key =
            strongest.keys.iter().filter_map(|key| key.pattern()).max_by_key(|key| key.tiles()).unwrap();
        let cohorts = cohorts::Cohorts::new(size, key.tiles(), &Memory::new(usize::MAX)).unwrap();
        assert!((size.area() as u64).pow(key.tiles() as u32) <= 1 << 32, "{key}");
        assert!(64 * key.stride() as u64 * cohorts.len() as u64 <= 1 << 32, "{key}");
    }
}
