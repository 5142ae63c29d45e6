//! A recorded solve of tiles, stage by stage.

use itertools::Itertools;
use serde::Serialize;

use crate::{
    engine::Engine,
    error::{Error, Input},
    game::{Family, Game},
    moves::{Moves, TileMove},
    rules::Rules,
    search::{Aim, Budget},
    settings::Metric,
    text::shown,
    tiles::{SubGoal, TileGame, TileGoal},
};

/// One stage: from where the last one ended to the first step that meets its goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Split {
    /// The name of its sub-goal, or `solved` for the puzzle's own goal.
    pub stage: String,
    /// The single steps that it took.
    pub steps: usize,
    /// The same, with those in one direction joined.
    pub slides: usize,
    /// The fewest steps that it could have taken, if that is proved.
    pub fewest_steps: Option<usize>,
    /// The fewest slides, if that is proved.
    pub fewest_slides: Option<usize>,
}

impl Engine {
    /// The stages that the moves finish. With no names, each row is one, but for the last two.
    pub(super) fn splits(
        &self,
        game: &Game,
        moves: &Moves,
        names: &[String],
        budget: &Budget,
    ) -> Result<Vec<Split>, Error> {
        let Family::Tiles(tiles) = &game.family else {
            return Err(Error::unsupported("only a game of tiles has splits").about(Input::Request));
        };
        let own = moves.iter().filter_map(|next| TileGame::own(&next).copied());
        let mut steps = own.flat_map(|next| std::iter::repeat_n(next.direction, next.count.into()));
        let (stages, mut position, mut splits) = (stages(tiles, names)?, tiles.start.clone(), Vec::new());
        for (stage, goal) in stages {
            let part = TileGame { goal, ..tiles.restarted(position.clone()) };
            let mut taken = Vec::new();
            while !part.is_goal(&position) {
                let Some(direction) = steps.next() else { return Ok(splits) };
                position = part.child(&position, &TileMove::step(direction));
                taken.push(direction);
            }
            let fewest = |metric, made: usize| -> Result<_, Error> {
                let (family, aim) =
                    (TileGame { metric, ..part.clone() }.into(), Aim { max_moves: made, ..Aim::OPTIMAL });
                let share = &budget.within(budget.time_left().map(|left| left / 2));
                Ok(self.search(&family, aim, None, share)?.distance().ok().flatten())
            };
            let (steps, slides) = (taken.len(), taken.iter().dedup().count());
            let (fewest_steps, fewest_slides) =
                (fewest(Metric::Step, steps)?, fewest(Metric::Slide, slides)?);
            splits.push(Split { stage, steps, slides, fewest_steps, fewest_slides });
        }
        Ok(splits)
    }
}

/// Each stage's goal, which keeps what the earlier ones have finished. The last is the puzzle's own.
fn stages(game: &TileGame, names: &[String]) -> Result<Vec<(String, TileGoal)>, Error> {
    let refusal = |cause: String| Error::invalid(cause).about(Input::Request);
    let TileGoal::Pattern(pattern) = &game.goal else {
        return Err(refusal("the magic goal has no stages".into()));
    };
    let named = |name: &String| {
        name.parse().map_err(|()| refusal(format!("the stage {} is none of {}", shown(name), SubGoal::NAMES)))
    };
    let parts: Vec<SubGoal> = match names {
        [] => (1..game.size.rows.saturating_sub(1)).map(|rows| SubGoal { rows, columns: 0 }).collect(),
        _ => names.iter().map(named).try_collect()?,
    };
    let (mut stages, mut done) = (Vec::new(), SubGoal { rows: 0, columns: 0 });
    for part in parts {
        done = SubGoal { rows: done.rows.max(part.rows), columns: done.columns.max(part.columns) };
        let goal = done.of(game.size, pattern.iter().copied());
        let goal = goal.ok_or_else(|| refusal(format!("a {} board has no stage {part}", game.size)))?;
        stages.push((part.to_string(), TileGoal::Pattern(goal)));
    }
    stages.push(("solved".into(), game.goal.clone()));
    Ok(stages)
}
