//! The human method's decision tree, drawn from the data that the solver follows.
//!
//! The questions run down the left, each a step further in than the one before, and the rules stand in one
//! column on the right. So the tree fits an upright page.

use super::{
    font,
    path::{Path, Point},
    scene::{Colour, INK, PAPER, PENCIL, Scene, Style},
};
use crate::tiles::{DECISION_TREE, Decision, Rule};

const QUESTION: Point = Point(284.0, 54.0);
const RULE: Point = Point(270.0, 72.0);
const ROW: f32 = 86.0;
const INDENT: f32 = 74.0;
const MARGIN: f32 = 32.0;
const TOP: f32 = 100.0;

const ASKING: Colour = Colour(0x2f6fc4);
const DOING: Colour = Colour(0x2e8b57);

pub(crate) fn decision_tree() -> Scene {
    let title = "Solving a tile puzzle by hand";
    let mut diagram = Diagram { scene: Scene::new(title, Point::default()), rules_left: 0.0, rows: 0 };
    diagram.rules_left = MARGIN + indents(&DECISION_TREE) as f32 * INDENT + QUESTION.0 + 64.0;
    diagram.branch(&DECISION_TREE, MARGIN);
    let Diagram { mut scene, rules_left, rows } = diagram;
    scene.size = Point(rules_left + RULE.0 + MARGIN, TOP + rows as f32 * ROW + MARGIN / 2.0);
    let room = scene.size.0 - 2.0 * MARGIN;
    scene.text_from(title, Point(MARGIN, 42.0), Style { size: 24.0, colour: INK, room });
    let advice =
        "Answer from the top, apply the rule that you reach, and begin again until the board is solved.";
    scene.text_from(advice, Point(MARGIN, 72.0), Style { size: 14.0, colour: PENCIL, room });
    scene
}

/// A question's answers: first the one that goes to the side, then the one that goes straight down.
fn answers(yes: &'static Decision, no: &'static Decision) -> [(&'static str, &'static Decision); 2] {
    match (yes, no) {
        (Decision::Ask { .. }, Decision::Apply(_)) => [("no", no), ("yes", yes)],
        _ => [("yes", yes), ("no", no)],
    }
}

fn indents(decision: &Decision) -> usize {
    let Decision::Ask { yes, no, .. } = *decision else { return 0 };
    let [(_, aside), (_, below)] = answers(yes, no);
    (indents(aside) + usize::from(matches!(aside, Decision::Ask { .. }))).max(indents(below))
}

struct Diagram {
    scene: Scene,
    rules_left: f32,
    /// Those that are taken.
    rows: usize,
}

impl Diagram {
    /// The middle of the next free row.
    fn level(&self) -> f32 {
        TOP + (self.rows as f32 + 0.5) * ROW
    }

    fn branch(&mut self, decision: &Decision, left: f32) {
        let (question, [(first, aside), (second, below)]) = match *decision {
            Decision::Ask { question, yes, no } => (question, answers(yes, no)),
            Decision::Apply(rule) => return self.rule(rule),
        };
        let level = self.level();
        let foot = |inset: f32| Point(left + inset, level + QUESTION.1 / 2.0);
        self.frame(Point(left, level), QUESTION, ASKING);
        let style = Style { size: 14.0, colour: INK, room: QUESTION.0 - 24.0 };
        self.lines(question.text(), Point(left + 14.0, level), style);
        if let Decision::Apply(_) = aside {
            let start = Point(left + QUESTION.0, level);
            self.answer(first, &[start, Point(self.rules_left, level)], start + Point(10.0, -12.0));
        } else {
            self.descend(first, foot(INDENT + 28.0), self.rows + 1);
            self.rows += 1;
        }
        self.branch(aside, left + INDENT);
        if let Decision::Apply(_) = below {
            let bend = Point(foot(28.0).0, self.level());
            let way = [foot(28.0), bend, Point(self.rules_left, bend.1)];
            self.answer(second, &way, foot(38.0) + Point(0.0, 14.0));
        } else {
            self.descend(second, foot(28.0), self.rows);
        }
        self.branch(below, left);
    }

    /// An answer that leads down to the question in this row.
    fn descend(&mut self, word: &str, from: Point, row: usize) {
        let to = Point(from.0, TOP + (row as f32 + 0.5) * ROW - QUESTION.1 / 2.0);
        self.answer(word, &[from, to], from + Point(10.0, 14.0));
    }

    fn answer(&mut self, word: &str, way: &[Point], at: Point) {
        self.scene.arrow(way, PENCIL, 1.6);
        self.scene.text_from(word, at, Style { size: 13.0, colour: PENCIL, room: INDENT });
    }

    fn rule(&mut self, rule: Rule) {
        let (left, room) = (Point(self.rules_left, self.level()), RULE.0 - 26.0);
        self.frame(left, RULE, DOING);
        let heading = Style { size: 15.0, colour: DOING.mixed(INK, 0.35), room };
        self.scene.text_from(rule.title(), left + Point(14.0, -19.0), heading);
        self.lines(rule.advice(), left + Point(14.0, 11.0), Style { size: 12.5, colour: INK, room });
        self.rows += 1;
    }

    /// `left` is the middle of its left edge.
    fn frame(&mut self, left: Point, size: Point, colour: Colour) {
        let outline = Path::rectangle(left - Point(0.0, size.1 / 2.0), size, 9.0);
        self.scene.fill(&outline, PAPER.mixed(colour, 0.09));
        self.scene.stroke(&outline, colour, 1.4);
    }

    fn lines(&mut self, text: &str, left: Point, style: Style) {
        let lines = font::wrap(text, style.room / style.size);
        for (index, line) in lines.iter().enumerate() {
            let below = (index as f32 - (lines.len() - 1) as f32 / 2.0) * 1.3 * style.size;
            self.scene.text_from(line, left + Point(0.0, below), style);
        }
    }
}
