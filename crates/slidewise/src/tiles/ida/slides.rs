//! The `slide` metric on colouring tables. A node is a line state, and a move names the next line.

use bytemuck::Zeroable;
use multiversion::multiversion;

use super::space::{BATCH, DepthRule, Finish, IdaSpace, MoveMask, PathState, Slack, SlackDelta};
use crate::{
    search::prefetch,
    tiles::{
        Scramble,
        pdb::{Automaton, ColouringView, GridLines, MAX_CELLS, MAX_LINE, PdbHeuristic},
    },
};

const MAX_VIEWS: usize = 4;

type Sequence = [u8; MAX_CELLS];
/// Four lanes to a view, with its three chunks' codes.
type Codes = wide::u16x16;

#[derive(Clone, Copy, Zeroable)]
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
    delta: SlackDelta,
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
        let view = |(number, coloured): (usize, &ColouringView)| SlideView {
            coloured: coloured.clone(),
            firsts: std::array::from_fn(|line| {
                (coloured.line(line % lines.count()) * coloured.table.sequences.count) as u32
            }),
            delta: SlackDelta::in_views(&[number]),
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
        let views = views.iter().enumerate().map(view).collect();
        let digits =
            (0..lines.0.area() - 1).map(|place| std::array::from_fn(|home| digit(place, home))).collect();
        Self { views, digits, last_line, last_sequence: sequence(lines.reading(last_line, blank_home)) }
    }
}

impl<'a> SlideSpace<'a> {
    pub fn new(start: &Scramble, heuristic: &'a PdbHeuristic, views: &[Vec<ColouringView>; 2]) -> Self {
        let (lines, automaton) = (GridLines(start.size), &heuristic.automaton);
        let slides = heuristic.prepared(|| Slides::new(lines, start.blank_home(), views));
        let root = |(line, ending): (usize, u8)| {
            let path =
                PathState { state: automaton.start(start.blank), place: line as u8, ..PathState::zeroed() };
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
fn expand(space: &SlideSpace, parents: &[SlideNode], rules: &[DepthRule], children: &mut Vec<SlideNode>) {
    let SlideSpace { automaton, slides, .. } = space;
    let views = |node: &SlideNode| &slides.endings[usize::from(node.ending % 2)].views;

    // 1. Keep the moves that the automaton allows and that raise no view without slack.
    let kept = MoveMask::<{ MAX_LINE * BATCH / 64 }>::of(
        parents,
        MAX_LINE,
        #[inline(always)]
        |parent| {
            let (across, tight) = (slides.lines.across(parent.path.place.into()), parent.path.slack.tight());
            let states = &automaton.next[parent.path.state as usize..][across];
            let mut allowed =
                states.iter().rev().fold(0, |bits, &state| bits << 1 | u32::from(state != Automaton::PRUNED));
            for (number, (view, &entry)) in views(parent).iter().zip(&parent.entries).enumerate() {
                allowed &= u32::from(view.coloured.table.falls(entry as usize))
                    | (tight >> number & 1).wrapping_sub(1);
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
            for (view, &entry) in views(parent).iter().zip(&parent.entries) {
                slack = slack.apply(&view.delta, view.coloured.table.falls(entry as usize) >> bit & 1 == 0);
            }
            let child = children.push_mut(SlideNode {
                path: parent.path.then(line as u8, state, line as u8, slack, rules),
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

    fn automaton(&self) -> &Automaton {
        self.automaton
    }

    /// A shuffle, and a table read for each view.
    fn node_cost(&self) -> u64 {
        20 + 15 * self.slides.endings[0].views.len() as u64
    }

    fn lower_bound(&self) -> usize {
        self.starts.iter().filter_map(|(_, distances)| distances.iter().copied().max()).min().unwrap_or(0)
    }

    fn roots(&self, length: usize) -> Vec<SlideNode> {
        let root = |(root, distances): &(SlideNode, Vec<usize>)| {
            Some(SlideNode { path: PathState { slack: Slack::of(distances, length)?, ..root.path }, ..*root })
        };
        self.starts.iter().filter_map(root).collect()
    }

    fn path(node: &SlideNode) -> &PathState {
        &node.path
    }

    fn expand(&self, parents: &[SlideNode], rules: &[DepthRule], (): &mut (), children: &mut Vec<SlideNode>) {
        expand(self, parents, rules, children);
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
