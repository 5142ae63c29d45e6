//! The `slide` metric on colouring tables. A node is a line state, and a move names the next line.

use bytemuck::Zeroable;
use multiversion::multiversion;

use super::space::{BATCH, Fare, Level, Slack, Space, Walk};
use crate::{
    search::prefetch,
    tiles::{
        Scramble,
        tables::{Automaton, CHUNKS, Coloured, Guide, Lines, MAX_CELLS, MAX_LINE},
    },
};

const MAX_VIEWS: usize = 4;
const MOVES: usize = MAX_LINE * BATCH;

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(16))]
pub(super) struct Node {
    walk: Walk,
    /// Each view's entry.
    entries: [u32; MAX_VIEWS],
    /// The tiles' homes, in the line's order.
    sequence: [u8; MAX_CELLS],
    /// 0 if the solution is to end along a row, 1 if along a column.
    ending: u8,
}

/// The tables for solutions that end along one axis.
struct Ending {
    views: Vec<View>,
    /// Each tile's colours, 16 bits to a view, so that all views' codes are computed at once.
    colours: [u64; 32],
    last_line: usize,
    last_sequence: [u8; MAX_CELLS],
}

struct View {
    coloured: Coloured,
    /// The first entry of each line.
    firsts: [u32; 16],
    fare: Fare,
}

/// All that does not depend on the puzzle.
struct Slides {
    lines: Lines,
    blank_home: usize,
    endings: [Ending; 2],
    /// For each line and the next.
    shuffles: Vec<[u8; MAX_CELLS]>,
    /// The chunk lengths and the number of colours, which all views share.
    lengths: [usize; CHUNKS],
    base: u64,
}

pub(super) struct SlideSpace<'a> {
    automaton: &'a Automaton,
    slides: &'a Slides,
    /// A root for each first axis and ending, with its distance in each view.
    starts: Vec<(Node, Vec<usize>)>,
}

fn sequence(homes: impl Iterator<Item = usize>) -> [u8; MAX_CELLS] {
    let mut sequence = [0; MAX_CELLS];
    sequence.iter_mut().zip(homes).for_each(|(place, home)| *place = home as u8);
    sequence
}

impl Ending {
    fn new(views: &[Coloured], lines: Lines, last_line: usize, blank_home: usize) -> Self {
        let view = |(number, coloured): (usize, &Coloured)| View {
            coloured: coloured.clone(),
            firsts: std::array::from_fn(|line| {
                (coloured.line(line % lines.count()) * coloured.table.sequences.count) as u32
            }),
            fare: Fare::in_views(&[number]),
        };
        let colours = |home: usize| {
            views
                .iter()
                .rev()
                .fold(0, |packed, view| packed << 16 | u64::from(view.table.key.colours[view.home(home)]))
        };
        Self {
            views: views.iter().enumerate().map(view).collect(),
            colours: std::array::from_fn(|home| colours(home % lines.0.area())),
            last_line,
            last_sequence: sequence(lines.reading(last_line, blank_home)),
        }
    }
}

impl<'a> SlideSpace<'a> {
    pub fn new(start: &Scramble, guide: &'a Guide, views: &[Vec<Coloured>; 2]) -> Self {
        let (lines, automaton) = (Lines(start.size), &guide.automaton);
        let slides = guide.prepared(|| Slides::new(lines, start.blank_home(), views));
        let root = |(line, ending): (usize, u8)| {
            let walk = Walk { state: automaton.start(start.blank), place: line as u8, ..Walk::zeroed() };
            let sequence = sequence(lines.reading(line, start.blank).map(|cell| start.homes[cell] as usize));
            let mut root = Node { walk, entries: [0; MAX_VIEWS], sequence, ending };
            slides.locate(&mut root, &sequence, &std::array::from_fn(|place| place as u8));
            let distance = |view: &Coloured| {
                view.table.distance(view.line(line), sequence.map(|home| view.home(home.into()) as u8))
            };
            (root, views[usize::from(ending)].iter().map(distance).collect())
        };
        let starts = lines
            .through(start.blank)
            .into_iter()
            .flat_map(|line| [(line, 0), (line, 1)])
            .map(root)
            .collect();
        Self { automaton, slides, starts }
    }
}

impl Slides {
    fn new(lines: Lines, blank_home: usize, views: &[Vec<Coloured>; 2]) -> Self {
        let mut shuffles = vec![[0; MAX_CELLS]; lines.count() * lines.count()];
        for line in 0..lines.count() {
            lines
                .across(line)
                .for_each(|next| shuffles[line * lines.count() + next] = lines.shuffle(line, next));
        }
        let endings =
            [0, 1].map(|axis| Ending::new(&views[axis], lines, lines.through(blank_home)[axis], blank_home));
        let sequences = &views[0][0].table.sequences;
        Self {
            lines,
            blank_home,
            endings,
            shuffles,
            lengths: sequences.lengths,
            base: sequences.colours as u64,
        }
    }

    /// Gives the node its sequence, by a shuffle of another, then finds its entries and prefetches them.
    #[inline(always)]
    fn locate(&self, node: &mut Node, before: &[u8; MAX_CELLS], shuffle: &[u8; MAX_CELLS]) {
        let ending = &self.endings[usize::from(node.ending % 2)];
        let (mut codes, mut end) = ([0; CHUNKS], 0);
        for (code, length) in codes.iter_mut().zip(self.lengths) {
            end += length;
            for (tile, &place) in
                node.sequence[end - length..end].iter_mut().zip(&shuffle[end - length..end]).rev()
            {
                *tile = before[usize::from(place)];
                *code = *code * self.base + ending.colours[usize::from(*tile % 32)];
            }
        }
        for (number, (view, entry)) in ending.views.iter().zip(&mut node.entries).enumerate() {
            let table = &view.coloured.table;
            let number = table.sequences.number(codes.map(|code| (code >> (16 * number)) as u16));
            *entry = view.firsts[usize::from(node.walk.place % 16)] + number as u32;
            table.prefetch(*entry as usize);
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Survivor {
    slack: Slack,
    state: u32,
    parent: u8,
    line: u8,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn expand(
    space: &SlideSpace,
    parents: &[Node],
    levels: &[Level],
    survivors: &mut [Survivor; MOVES],
    children: &mut Vec<Node>,
) {
    let SlideSpace { automaton, slides, .. } = space;

    // 1. Keep the moves that the automaton allows and every view can afford.
    let mut kept = 0;
    for (number, parent) in (0..).zip(parents) {
        let (walk, views) = (&parent.walk, &slides.endings[usize::from(parent.ending % 2)].views);
        let mut falls = [0; MAX_VIEWS];
        for ((falls, view), &entry) in falls.iter_mut().zip(views).zip(&parent.entries) {
            *falls = view.coloured.table.falls(entry as usize);
        }
        for (bit, line) in slides.lines.across(walk.place.into()).enumerate() {
            let state = automaton.next[walk.state as usize + line];
            let slack = views
                .iter()
                .zip(falls)
                .fold(walk.slack, |slack, (view, falls)| slack.pay(&view.fare, falls >> bit & 1 == 0));
            survivors[kept % MOVES] = Survivor { slack, state, parent: number, line: line as u8 };
            kept += usize::from(slack.holds() & (state != Automaton::PRUNED));
        }
    }

    // 2. Make their nodes.
    for &Survivor { slack, state, parent, line } in &survivors[..kept] {
        let parent = &parents[usize::from(parent)];
        prefetch(&automaton.next, state as usize);
        let child =
            children.push_mut(Node { walk: parent.walk.then(line, state, line, slack, levels), ..*parent });
        slides.locate(
            child,
            &parent.sequence,
            &slides.shuffles[usize::from(parent.walk.place) * slides.lines.count() + usize::from(line)],
        );
    }
}

impl Space for SlideSpace<'_> {
    type Node = Node;
    type Scratch = [Survivor; MOVES];

    fn automaton(&self) -> &Automaton {
        self.automaton
    }

    fn node_cost(&self) -> u64 {
        20 + 15 * self.slides.endings[0].views.len() as u64
    }

    fn scratch(&self) -> Self::Scratch {
        [Survivor::default(); MOVES]
    }

    fn estimate(&self) -> usize {
        self.starts.iter().filter_map(|(_, distances)| distances.iter().copied().max()).min().unwrap_or(0)
    }

    fn roots(&self, length: usize) -> Vec<Node> {
        let root = |(root, distances): &(Node, Vec<usize>)| {
            Some(Node { walk: Walk { slack: Slack::of(distances, length)?, ..root.walk }, ..*root })
        };
        self.starts.iter().filter_map(root).collect()
    }

    fn walk(node: &Node) -> &Walk {
        &node.walk
    }

    fn expand(
        &self,
        parents: &[Node],
        levels: &[Level],
        scratch: &mut Self::Scratch,
        children: &mut Vec<Node>,
    ) {
        expand(self, parents, levels, scratch, children);
    }

    fn finish(&self, node: &Node) -> Option<Option<u8>> {
        let ending = &self.slides.endings[usize::from(node.ending)];
        let last = self.slides.lines.through(self.slides.blank_home)[usize::from(1 - node.ending)];
        // The automaton also rules out a last move that would move nothing.
        let can_finish = usize::from(node.walk.place) == ending.last_line
            && node.sequence == ending.last_sequence
            && self.automaton.next[node.walk.state as usize + last] != Automaton::PRUNED;
        can_finish.then_some(Some(last as u8))
    }
}
