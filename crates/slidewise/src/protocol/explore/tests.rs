use super::{StateMap, trace};
use crate::{Engine, Game, Puzzle, moves::Moves};

fn game(board: &str) -> Game {
    Puzzle::new(board).game().unwrap()
}

fn line(game: &Game, moves: &str) -> Moves {
    let engine = Engine::default();
    crate::Script::from(moves).play(game, engine.notation, &engine.budget()).unwrap().legal().unwrap().moves
}

fn map(game: &Game, lines: &[Moves]) -> StateMap {
    StateMap::of(game, lines, &Engine::default().budget()).unwrap()
}

/// The node's arrivals from the start, as text.
fn way_to(map: &StateMap, node: u32) -> String {
    let (parent, token) = &map.arrivals[node as usize];
    if node == 0 { String::new() } else { format!("{} {token}", way_to(map, *parent)) }
}

#[test]
fn a_whole_map_agrees_with_the_census() {
    let gems = r#"{"kind": "gems", "board": "..2../11212"}"#;
    for board in [
        "1 2/0 3",
        "2 1/0 3",
        "0 1",
        "BBBCDD/..EC.F/AAEC.F/GG.HH./IJJ.KL/I...KL",
        "BAAC/BAAC/D..E/D..E",
        gems,
    ] {
        let game = Game::read(board.as_bytes(), &crate::Options::default()).unwrap();
        let (map, census) = (map(&game, &[]), Engine::default().analyze(&game).unwrap().found);
        assert!(map.whole);
        assert_eq!(Some(map.places.len() as u64), census.states, "{board}");
        assert_eq!(map.solution.len().checked_sub(1), census.distance, "{board}");
        for (distance, &count) in (0..).zip(&census.histogram.unwrap_or_default()) {
            assert_eq!(map.distances.iter().filter(|&&far| far == Some(distance)).count() as u64, count);
        }
        for (node, [column, across]) in (0..).zip(&map.places) {
            let reached = trace(&game, &line(&game, &way_to(&map, node)));
            assert_eq!(reached.last(), Some(&map.fingerprints[node as usize]));
            assert!(across.is_finite());
            assert!(map.distances[node as usize].is_none_or(|far| (far as f32 - column).abs() < 0.5));
        }
    }
}

#[test]
fn a_large_puzzle_shows_the_neighbourhood_of_its_lines() {
    let game = game("0 1 2 3/5 6 7 4/9 10 11 8/13 14 15 12");
    let lines =
        [line(&game, "U U U L D D D L U U U L D D D R U R U R D D L L U U"), line(&game, "L L L U U U")];
    let map = map(&game, &lines);
    assert_eq!((map.whole, map.places.len(), map.solution.len()), (false, 3000, 7));
    assert!(trace(&game, &lines[0]).iter().all(|state| map.fingerprints.contains(state)));
}
