use crate::{BlockMove, Cell, Code, Direction::*, Engine, Event, GemMove, Move, Puzzle, TileMove, Violation};

#[test]
fn a_game_is_played_and_solved_from_where_it_stands() {
    let boards = [
        Puzzle::new([[4, 1, 2], [5, 0, 3]]),
        Puzzle::new([['A', 'A', 'B', '.'], ['.', '.', 'B', '.'], ['.', '.', '.', '.']]),
        Puzzle::new([['.', 'b', '.', '.'], ['a', 'a', '.', 'b'], ['b', 'b', 'a', 'a']]),
    ];
    for (mut game, engine) in boards.map(|puzzle| (puzzle.game().unwrap(), Engine::default())) {
        let first = game.legal_moves().remove(0);
        assert!(!game.play(&first).unwrap().is_empty() && !game.is_solved());
        let moves = engine.solve(&game).unwrap().moves.unwrap();
        moves.iter().for_each(|next| drop(game.play(&next).unwrap()));
        assert_eq!((game.is_solved(), game.moves_played()), (true, moves.len() + 1));
    }
}

#[test]
fn an_illegal_move_names_its_rule_and_changes_nothing() {
    let block = |piece, path: &[_]| Move::from(BlockMove { piece, path: path.to_vec() });
    let swap = |column, direction| Move::from(GemMove { cell: Cell::new(1, column), direction });
    let lanes = r#"{"board": "AA.B/CC#B/DD-./EE..", "fixed": ["E"]}"#;
    for (puzzle, next, wanted) in [
        ("1 2/3 0", TileMove::step(Up).into(), Violation::Edge),
        ("1 2 0/", TileMove { direction: Right, count: 2 }.into(), Violation::NotOneMove),
        ("1 2/3 0", block(0, &[Up]), Violation::OtherKind),
        (lanes, block(9, &[Up]), Violation::NoSuchPiece),
        (lanes, block(0, &[Right, Right]), Violation::Occupied(Cell::new(0, 3))),
        (lanes, block(0, &[Down]), Violation::WrongAxis),
        (lanes, block(2, &[Right]), Violation::Wall(Cell::new(1, 2))),
        (lanes, block(3, &[Right]), Violation::Gate(Cell::new(2, 2))),
        (lanes, block(4, &[Right]), Violation::Fixed),
        ("rules: quest\n..../aaba", swap(0, Right), Violation::NoChange),
        ("rules: quest\n..../aaba", swap(1, Right), Violation::NoMatch),
    ] {
        let start = Puzzle::new(puzzle).game().unwrap();
        let mut game = start.clone();
        assert_eq!((game.play(&next).unwrap_err().violation, game), (wanted, start), "{next:?}");
    }
}

#[test]
fn a_block_keeps_its_number_and_moves_count_against_the_limit() {
    let mut game = Puzzle::new("AA../BB..").game().unwrap();
    game.max_moves = Some(1);
    let piece = game.piece_at(Cell::new(1, 1)).unwrap();
    let events = game.play(&BlockMove { piece, path: vec![Right; 2] }.into()).unwrap();
    assert_eq!(
        events.iter().flat_map(Event::landings).collect::<Vec<_>>(),
        [Cell::new(1, 2), Cell::new(1, 3)]
    );
    assert_eq!((game.piece_at(Cell::new(1, 3)), game.piece_at(Cell::new(1, 1))), (Some(piece), None));
    assert_eq!(Engine::default().solve(&game).unwrap().code, Some(Code::MaxMoves));
}

#[test]
fn the_legal_actions_are_the_legal_moves_and_no_other_does_anything() {
    for text in [
        "1 2 3/4 0 6/7 5 8",
        r#"{"board": "1 2 3 4/5 6 7 0", "metric": "slide"}"#,
        r#"{"board": "..B./AAB./.CC./....", "movement": "lanes", "target": "A", "exit": "right"}"#,
        r#"{"board": ".A../AA../..#./B...", "goal": "..../..../..../...B"}"#,
        r#"{"kind": "gems", "board": "..1./1.21/2.12"}"#,
        r#"{"kind": "gems", "board": "..1./1.21/2.12", "rules": "panel"}"#,
    ] {
        let game = Puzzle::new(text).game().unwrap();
        let (moves, actions) = (game.legal_moves(), game.legal_actions());
        for action in 0..=game.action_count() {
            let (mut acted, mut played) = (game.clone(), game.clone());
            let next = actions.iter().position(|&legal| legal == action).map(|index| &moves[index]);
            next.into_iter().for_each(|next| drop(played.play(next).unwrap()));
            assert_eq!((acted.act(action), acted), (next.is_some(), played), "{text} {action}");
        }
    }
}
