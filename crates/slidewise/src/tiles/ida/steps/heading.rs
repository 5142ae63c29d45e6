//! One of the two ways to search a puzzle: from the start to the goal, or back.

use std::array::from_fn;

use itertools::Itertools;

use super::{
    sampling::ViewSampler,
    views::{End, Group, View},
};
use crate::{
    grid::Direction,
    search::{Budget, Stop},
    tiles::pdb::{Automaton, Partitions, Symmetry},
};

pub(super) struct Heading<'a> {
    pub from: End,
    pub to: End,
    is_backwards: bool,
    pub automaton: &'a Automaton,
    /// All the views of the end that it heads for, and the few that are followed, the best first.
    pub partitions: &'a Partitions,
    pub views: Vec<View<'a>>,
    /// Takes the board into the partitions' frame.
    symmetry: Symmetry,
    sampler: Option<ViewSampler<'a>>,
    /// A bit for each cell that the blank need not go to first.
    pub mirrored_first_cells: u32,
}

impl<'a> Heading<'a> {
    /// It starts with the first two views.
    pub fn new(
        [from, to]: [End; 2],
        automaton: &'a Automaton,
        partitions: &'a Partitions,
        symmetry: Symmetry,
    ) -> Self {
        let mut heading = Self {
            from,
            to,
            is_backwards: false,
            automaton,
            partitions,
            views: Vec::new(),
            symmetry,
            sampler: None,
            mirrored_first_cells: mirrored_first_cells(&from, &to),
        };
        heading.views = (0..partitions.views.len().min(2)).map(|number| heading.view(number)).collect();
        heading
    }

    pub fn backwards(self) -> Self {
        Self { is_backwards: true, ..self }
    }

    /// The moves of one of its paths, as they lead from the start.
    pub fn forwards(&self, letters: &[u8]) -> Vec<u8> {
        let undo = |&letter: &u8| Direction::ALL[usize::from(letter)].opposite() as u8;
        if self.is_backwards { letters.iter().rev().map(undo).collect() } else { letters.to_vec() }
    }

    /// From one end to the other, in each view that is followed.
    pub fn distances(&self) -> impl Iterator<Item = usize> + Clone {
        self.views.iter().map(View::distance)
    }

    /// Follows at most `count` views from now on: those that let the fewest nodes of this iteration through.
    pub fn choose_views(
        &mut self,
        count: usize,
        length: usize,
        sample_size: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (all, followed) = (self.partitions.views.len(), self.views.iter().map(|view| view.number));
        let mut chosen: Vec<_> = followed.chain(0..all).unique().take(count).collect();
        if all > 2 {
            let sampler = self.sampler.take().unwrap_or_else(|| {
                let groups = (0..self.partitions.groups.len()).map(|number| self.group(number));
                ViewSampler::new(&self.from, self.automaton, groups, &self.partitions.views)
            });
            self.sampler.insert(sampler).choose(&mut chosen, length, sample_size, budget)?;
            self.views = chosen.into_iter().map(|number| self.view(number)).collect();
        }
        Ok(())
    }

    fn group(&self, number: usize) -> Group<'a> {
        let (group, symmetry, area) = (&self.partitions.groups[number], self.symmetry, self.to.size.area());
        Group {
            table: &group.table,
            unpacked: group.unpacked.as_deref().map(|words| &words[..]),
            frame: from_fn(|cell| if cell < area { group.frame[symmetry.cell(cell)] } else { 0 }),
            directions: Direction::ALL.map(|way| group.symmetry.direction(symmetry.direction(way))),
            tiles: group
                .homes
                .iter()
                .map(|&home| self.to.tiles[symmetry.inverse().cell(home)].into())
                .collect(),
        }
    }

    fn view(&self, number: usize) -> View<'a> {
        let groups: Vec<_> = self.partitions.views[number].iter().map(|&group| self.group(group)).collect();
        View { number, placements: groups.iter().map(|group| group.place(&self.from)).collect(), groups }
    }
}

/// A puzzle that is its own mirror image has the images of its solutions as solutions too. So the first of them
/// in the automaton's order does not begin with a move whose image comes earlier.
fn mirrored_first_cells(from: &End, to: &End) -> u32 {
    let End { size, tiles, blank } = *from;
    let home = |cell: usize| to.cell_of(tiles[cell].into());
    let keeps_the_puzzle = |symmetry: &Symmetry| {
        symmetry.cell(blank) == blank
            && (0..size.area()).all(|cell| home(symmetry.cell(cell)) == symmetry.cell(home(cell)))
    };
    let symmetries = Symmetry::within(size).skip(1).filter(keeps_the_puzzle);
    let later = |symmetry: Symmetry| {
        Direction::ALL.into_iter().filter(move |&way| way as u8 > symmetry.direction(way) as u8)
    };
    let cells = symmetries.flat_map(later).filter_map(|way| size.step(size.cell(blank), way.opposite()));
    cells.fold(0, |cells, cell| cells | 1 << size.index(cell))
}
