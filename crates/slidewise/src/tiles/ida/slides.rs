//! The `slide` metric on colouring tables. A node is a line state, and a move names the next line.

use multiversion::multiversion;

use super::{
    path::{MAX_VIEWS, PathState, Slack},
    space::{BATCH, Finish, IdaSpace, MoveMask},
};
use crate::{
    search::prefetch,
    tiles::{
        Scramble,
        pdb::{Automaton, ColouringView, GridLines, LoadedPlan, MAX_CELLS, MAX_LINE},
    },
};

type Sequence = [u8; MAX_CELLS];
/// Four lanes to a view, with its three chunks' codes.
type Codes = wide::u16x16;

#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct SlideNode {
    path: PathState,
    /// Each view's entry.
    entries: [u32; MAX_VIEWS],
    /// The tiles' homes, in the line's order.
    sequence: Sequence,
    /// 0 if the solution is to end along a row, 1 if along a column.
    ending: u8,
}

/// The tables for solutions that end along one axis.
struct AxisTables {
    views: Vec<SlideView>,
    /// What each tile adds to the codes at each place of a sequence.
    digits: Vec<[Codes; 32]>,
    last_line: usize,
    last_sequence: Sequence,
}

struct SlideView {
    coloured: ColouringView,
    /// The first entry of each line.
    firsts: [u32; 16],
}

/// All that does not depend on the puzzle.
struct Slides {
    lines: GridLines,
    blank_home: usize,
    endings: [AxisTables; 2],
    /// For each line and the next.
    shuffles: Vec<Sequence>,
}

pub(super) struct SlideSpace<'a> {
    automaton: &'a Automaton,
    slides: &'a Slides,
    /// A root for each first axis and ending, with its distance in each view.
    starts: Vec<(SlideNode, Vec<usize>)>,
}

fn sequence(homes: impl Iterator<Item = usize>) -> Sequence {
    let mut sequence = [0; MAX_CELLS];
    sequence.iter_mut().zip(homes).for_each(|(place, home)| *place = home as u8);
    sequence
}

impl AxisTables {
    fn new(views: &[ColouringView], lines: GridLines, last_line: usize, blank_home: usize) -> Self {
        let view = |coloured: &ColouringView| SlideView {
            coloured: coloured.clone(),
            firsts: std::array::from_fn(|line| {
                (coloured.line(line % lines.count()) * coloured.table.sequences.count) as u32
            }),
        };
        let digit = |place: usize, home: usize| {
            let mut codes = [0; 4 * MAX_VIEWS];
            for (codes, view) in codes.chunks_mut(4).zip(views) {
                let (chunk, weight) =
                    view.table.sequences.places().nth(place).expect("a place for each tile");
                codes[chunk] = weight * u16::from(view.table.key.colours[view.home(home % lines.0.area())]);
            }
            Codes::from(codes)
        };
        let views = views.iter().map(view).collect();
        let digits =
            (0..lines.0.area() - 1).map(|place| std::array::from_fn(|home| digit(place, home))).collect();
        Self { views, digits, last_line, last_sequence: sequence(lines.reading(last_line, blank_home)) }
    }
}

impl<'a> SlideSpace<'a> {
    pub fn new(
        start: &Scramble,
        automaton: &'a Automaton,
        tables: &'a LoadedPlan,
        views: &[Vec<ColouringView>; 2],
    ) -> Self {
        let lines = GridLines(start.size);
        let slides = tables.prepared(|| Slides::new(lines, start.blank_home(), views));
        let root = |(line, ending): (usize, u8)| {
            let path = PathState::root(automaton.start(start.blank), line);
            let sequence = sequence(lines.reading(line, start.blank).map(|cell| start.homes[cell] as usize));
            let mut root = SlideNode { path, entries: [0; MAX_VIEWS], sequence, ending };
            slides.locate(&mut root, &sequence, &std::array::from_fn(|place| place as u8));
            let distance = |view: &ColouringView| {
                view.table.distance(view.line(line), sequence.map(|home| view.home(home.into()) as u8))
            };
            (root, views[usize::from(ending)].iter().map(distance).collect())
        };
        let kinds = lines.through(start.blank).into_iter().flat_map(|line| [(line, 0), (line, 1)]);
        Self { automaton, slides, starts: kinds.map(root).collect() }
    }

    /// No solution is shorter.
    pub fn lower_bound(&self) -> usize {
        self.starts.iter().filter_map(|(_, distances)| distances.iter().copied().max()).min().unwrap_or(0)
    }
}

impl Slides {
    fn new(lines: GridLines, blank_home: usize, views: &[Vec<ColouringView>; 2]) -> Self {
        let mut shuffles = vec![[0; MAX_CELLS]; lines.count() * lines.count()];
        for line in 0..lines.count() {
            for next in lines.across(line) {
                shuffles[line * lines.count() + next] = lines.shuffle(line, next);
            }
        }
        let endings = [0, 1]
            .map(|axis| AxisTables::new(&views[axis], lines, lines.through(blank_home)[axis], blank_home));
        Self { lines, blank_home, endings, shuffles }
    }

    /// Gives the node its sequence, by a shuffle of another, then finds its entries and prefetches them.
    #[inline(always)]
    fn locate(&self, node: &mut SlideNode, before: &Sequence, shuffle: &Sequence) {
        let (ending, mut codes) = (&self.endings[usize::from(node.ending % 2)], Codes::default());
        for ((tile, &place), digits) in node.sequence.iter_mut().zip(shuffle).zip(&ending.digits) {
            *tile = before[usize::from(place)];
            codes += digits[usize::from(*tile % 32)];
        }
        for ((view, entry), &[a, b, c, _]) in
            ending.views.iter().zip(&mut node.entries).zip(codes.as_array().as_chunks().0)
        {
            let table = &view.coloured.table;
            let number = table.sequences.number([a, b, c]);
            *entry = view.firsts[usize::from(node.path.place % 16)] + number as u32;
            table.prefetch(*entry as usize);
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn expand(space: &SlideSpace, parents: &[SlideNode], children: &mut Vec<SlideNode>) {
    let SlideSpace { automaton, slides, .. } = space;
    let views = |node: &SlideNode| &slides.endings[usize::from(node.ending % 2)].views;

    // 1. Keep the moves that the automaton allows and that raise no view without slack.
    let kept = MoveMask::<{ MAX_LINE * BATCH / 64 }>::of(
        parents,
        MAX_LINE,
        #[inline(always)]
        |_, parent| {
            let across = slides.lines.across(parent.path.place.into());
            let states = &automaton.next[parent.path.state as usize..][across];
            let mut allowed =
                states.iter().rev().fold(0, |bits, &state| bits << 1 | u32::from(state != Automaton::PRUNED));
            for (number, (view, &entry)) in views(parent).iter().zip(&parent.entries).enumerate() {
                allowed &= u32::from(view.coloured.table.falls(entry as usize))
                    | u32::from(parent.path.slack.0[number % MAX_VIEWS] == 0).wrapping_sub(1);
            }
            allowed
        },
    );

    // 2. Make their nodes.
    kept.for_each(
        #[inline(always)]
        |number| {
            let (parent, bit) = (&parents[number / MAX_LINE], number % MAX_LINE);
            let line = slides.lines.across(parent.path.place.into()).start + bit;
            let state = automaton.next[parent.path.state as usize + line];
            prefetch(&automaton.next, state as usize);
            let mut slack = parent.path.slack;
            for ((view, &entry), lane) in views(parent).iter().zip(&parent.entries).zip(&mut slack.0) {
                *lane -= i8::from(view.coloured.table.falls(entry as usize) >> bit & 1 == 0);
            }
            let child = children.push_mut(SlideNode {
                path: parent.path.then(line as u8, SlideSpace::LETTER_BITS, state, line as u8, slack),
                ..*parent
            });
            let shuffle = &slides.shuffles[usize::from(parent.path.place) * slides.lines.count() + line];
            slides.locate(child, &parent.sequence, shuffle);
        },
    );
}

impl IdaSpace for SlideSpace<'_> {
    type Node = SlideNode;
    type Scratch = ();

    const LETTER_BITS: u32 = 4;

    fn scratch(&self) {}

    /// A shuffle, and a table read for each view.
    fn node_cost(&self) -> u64 {
        20 + 15 * self.slides.endings[0].views.len() as u64
    }

    fn roots(&self, length: usize) -> Vec<SlideNode> {
        let root = |(root, distances): &(SlideNode, Vec<usize>)| {
            let slack = Slack::of(distances.iter().copied(), length)?;
            Some(SlideNode { path: PathState { slack, ..root.path }, ..*root })
        };
        self.starts.iter().filter_map(root).collect()
    }

    fn path(node: &SlideNode) -> &PathState {
        &node.path
    }

    fn path_mut(node: &mut SlideNode) -> &mut PathState {
        &mut node.path
    }

    fn room(&self, node: &SlideNode) -> i32 {
        node.path.slack.least(0..self.slides.endings[0].views.len())
    }

    fn expand(&self, parents: &[SlideNode], (): &mut (), children: &mut Vec<SlideNode>) {
        expand(self, parents, children);
    }

    fn finish(&self, node: &SlideNode) -> Option<Finish> {
        let ending = &self.slides.endings[usize::from(node.ending)];
        let last = self.slides.lines.through(self.slides.blank_home)[usize::from(1 - node.ending)];
        // The automaton also rules out a last move that would move nothing.
        let can_finish = usize::from(node.path.place) == ending.last_line
            && node.sequence == ending.last_sequence
            && self.automaton.next[node.path.state as usize + last] != Automaton::PRUNED;
        can_finish.then_some(Finish::After(last as u8))
    }
}
