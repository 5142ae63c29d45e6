//! Levels with all that a game needs to ship them.

use std::collections::HashSet;

use base64::{Engine as _, prelude::BASE64_STANDARD};
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    render::{ImageFormat, Picture},
    reply::{Conclusion, Reply, Status},
};
use crate::{
    blocks,
    engine::Engine,
    error::Error,
    game::{Family, Game, meta_object},
    gems,
    read::Puzzle,
    search::{Census, Unfinished},
};

/// Positions are counted where that takes no more memory than this.
const CENSUS_BYTES: usize = 16 << 20;
const THUMBNAIL_WIDTH: u32 = 160;

/// What [`Engine::pack`] makes.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pack {
    /// Each with an `id`, and in its `meta` a shortest solution, figures of difficulty and a thumbnail. If the
    /// status is not `done`, they end before the level that the reason names.
    pub levels: Vec<Puzzle>,
}

impl Engine {
    /// Solves, measures and draws each game, within its own time limit. A pack has only levels that can be won.
    ///
    /// ```
    /// use slidewise::{Engine, Puzzle};
    ///
    /// let pack = Engine::default().pack(&[Puzzle::new("1 2/0 3").game()?])?;
    /// assert_eq!(pack.levels[0].meta.as_ref().unwrap()["solution"][0], "L");
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When a game has no goal, or two have one `id`.
    pub fn pack(&self, games: &[Game]) -> Result<Reply<Pack>, Error> {
        let id = |(index, game): (usize, &Game)| {
            game.id.clone().unwrap_or_else(|| format!("level-{}", index + 1).into())
        };
        let (ids, mut taken) = (Vec::from_iter(games.iter().enumerate().map(id)), HashSet::new());
        if let Some(index) = ids.iter().position(|id| !taken.insert(id.to_string())) {
            return Err(
                Error::invalid(format!("an earlier level has the id {} too", ids[index])).in_puzzle(index)
            );
        }
        let (engine, mut levels) = (self.starting(None), Vec::new());
        let budget = engine.budget();
        let mut room = budget.memory.reserve(0).map_err(|stop| stop.during("packing"))?;
        for (index, (game, id)) in games.iter().zip(ids).enumerate() {
            let measured = engine.describe_level(game).map_err(|error| error.in_puzzle(index))?;
            // Once as it is, and once as JSON.
            let counted =
                measured.and_then(|meta| Ok(room.grow(2 * meta.to_string().len()).map(|()| meta)?));
            match counted {
                Ok(meta) => levels.push(Puzzle { id: Some(id), meta: Some(meta), ..game.to_puzzle() }),
                Err(Conclusion(status, code, reason)) => {
                    let reason = reason.map(|reason| format!("puzzle {}: {reason}", index + 1));
                    return Ok(Reply::new(Conclusion(status, code, reason), Pack { levels }));
                }
            }
        }
        Ok(Reply::new(Status::Done, Pack { levels }))
    }

    /// The level's `meta`, with what it had before.
    fn describe_level(&self, game: &Game) -> Result<Result<Value, Conclusion>, Error> {
        fn unfinished<T>(reply: Reply<T>) -> Result<Result<Value, Conclusion>, Error> {
            Ok(Err(Conclusion(reply.status, reply.code, reply.reason)))
        }
        let answer = self.solve_all(game, 1)?;
        if answer.status != Status::Solved {
            return unfinished(answer);
        }
        let (format, media_type) = if cfg!(feature = "raster") {
            (ImageFormat::Png, "image/png")
        } else {
            (ImageFormat::Svg, "image/svg+xml")
        };
        let drawing =
            self.render(game, &Picture { format, width: Some(THUMBNAIL_WIDTH), ..Picture::default() })?;
        if drawing.status != Status::Done {
            return unfinished(drawing);
        }
        let budget = &self.with_memory(CENSUS_BYTES).with_threads(1).budget();
        // All boards of tiles have the same positions, so their number tells nothing of a level.
        let census = match &game.family {
            Family::Tiles(_) => None,
            Family::Blocks(rules) => figures(blocks::census(rules, budget)),
            Family::Gems(rules) => figures(gems::census(rules, budget)),
        };
        if let Err(stop) = budget.check() {
            return Ok(Err(stop.into()));
        }
        let mut meta = meta_object(game.meta.clone());
        let [states, dead_ends] = census.map_or([None; 2], |figures| figures.map(Some));
        let found = [
            ("length", json!(answer.length)),
            ("solution", json!(answer.moves)),
            ("notation", json!(answer.notation)),
            ("shortest_solutions", json!(answer.solution_count.and_then(|count| u64::try_from(count).ok()))),
            ("first_moves", json!(game.legal_moves().len())),
            ("states", json!(states)),
            ("dead_ends", json!(dead_ends.filter(|_| matches!(game.family, Family::Gems(_))))),
            (
                "thumbnail",
                json!(format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(&drawing.file))),
            ),
        ];
        for (key, value) in found {
            // What an earlier pack said may no longer hold.
            meta.remove(key);
            meta.extend((!value.is_null()).then(|| (key.into(), value)));
        }
        Ok(Ok(meta.into()))
    }
}

/// All the states, and those from which the goal cannot be reached.
fn figures<P>(census: Result<Census<P>, Unfinished>) -> Option<[u64; 2]> {
    census.ok().map(|census| [census.states, census.dead_ends()])
}
