use serde_json::{Value, json};

use crate::{Engine, Request};

fn ask(request: Value) -> Value {
    let request: Request = request.to_string().parse().unwrap();
    serde_json::to_value(Engine::default().respond(&request)).unwrap()
}

fn position(puzzle: Value, moves: &str) -> Value {
    ask(json!({ "task": "position", "puzzle": puzzle, "moves": moves }))
}

fn push<'a>(position: &'a Value, cell: usize, direction: &str) -> Option<&'a Value> {
    let mut pushes = position["pushes"].as_array().unwrap().iter();
    pushes.find(|push| push["cell"] == cell && push["direction"] == direction)
}

#[test]
fn a_far_tile_is_pushed_in_the_puzzle_s_metric() {
    let steps = position(json!("1 2 3/4 5 6/7 8 0"), "");
    assert_eq!(steps["solved"], true);
    assert_eq!(push(&steps, 6, "R").unwrap()["moves"], json!(["R", "R"]));
    assert_eq!(push(&steps, 4, "R"), None);
    let slides = position(json!({ "board": "1 2 3/4 5 6/7 8 0", "metric": "slide" }), "R");
    assert_eq!(push(&slides, 6, "R").unwrap()["joined"], json!(["R2"]));
    assert_eq!(
        slides["events"],
        json!([{ "event": "slide", "cells": [{ "row": 2, "column": 1 }], "path": ["R"] }])
    );
}

#[test]
fn a_block_s_steps_join_as_the_metric_allows() {
    for (metric, onwards, round_the_corner) in [
        ("step", json!(null), json!(null)),
        ("slide", json!(["A:R2"]), json!(null)),
        ("piece", json!(["A:R2"]), json!(["A:RD"])),
    ] {
        let at = position(json!({ "board": "A../...", "goal": ".../..A", "metric": metric }), "A:R");
        assert_eq!(push(&at, 1, "R").unwrap()["joined"], onwards);
        assert_eq!(push(&at, 1, "D").unwrap()["joined"], round_the_corner);
        assert_eq!(push(&at, 1, "L").unwrap()["joined"], json!([]));
        assert_eq!(push(&at, 1, "U"), None);
    }
}

#[test]
fn only_the_rules_own_swaps_are_offered() {
    let at = position(json!({ "board": "a.../ba.a", "rules": "panel" }), "");
    assert_eq!(push(&at, 7, "L").unwrap()["moves"], json!(["r2c4:L"]));
    assert_eq!(push(&at, 0, "D"), None);
}

#[test]
fn a_position_on_a_gate_is_solved_from_its_moves() {
    let puzzle = json!({ "board": "A-../####", "goal": "...A/....", "metric": "step", "max_moves": 3 });
    assert_eq!(position(puzzle.clone(), "A:R")["faithful"], false);
    assert_eq!(position(puzzle.clone(), "A:R A:R")["faithful"], true);
    assert_eq!(ask(json!({ "task": "solve", "puzzle": puzzle, "after": "A:R" }))["length"], 2);
    assert_eq!(ask(json!({ "task": "solve", "puzzle": puzzle, "after": "A:R A:L" }))["code"], "max-moves");
}
