use crate::read::judge;

fn gem_case(last: &str) -> String {
    "........\n".repeat(7) + last + "\n"
}

#[test]
fn gem_squares_reads_cases_up_to_a_zero() {
    let (one, two) = (gem_case("11.1...."), gem_case("........"));
    let count =
        |text: String| judge::gem_squares(&text).collect::<Result<Vec<_>, _>>().map(|games| games.len());
    assert_eq!(count(format!("{one}\n{two}\n0\n{one}")), Ok(2));
    assert_eq!(count(format!("\n{one}{two}\n\n{one}").replace('\n', " \r\n")), Ok(3));
    assert_eq!(count(String::new()), Ok(0));
    let refusal = |text| count(text).unwrap_err().to_string();
    assert!(refusal(format!("{one}\n{}", gem_case("11.a...."))).starts_with("line 17, column 4: a cell"));
    assert!(refusal(format!("{one}\n{}", gem_case("11.#...."))).starts_with("line 17, column 4: a cell"));
    assert!(
        refusal(format!("{one}\n{}", gem_case("11.1"))).starts_with("line 17, column 5: row 8 has 4 cells")
    );
    assert!(refusal(format!("{one}\n........\n11.1....\n0\n")).starts_with("line 10, column 1: "));
    assert!(refusal(format!("{}\n{two}", &one[9..])).contains("8x8"));
}

#[test]
fn eight_takes_two_numbered_3x3_boards() {
    assert_eq!(
        judge::eight("8 0 3\r\n2 1 4\r\n7 6 5\r\n", "1 2 3\n8 0 4\n7 6 5").unwrap().cells().concat(),
        "803214765"
    );
    assert!(judge::eight("1 2/3 0", "1 2/3 0").unwrap_err().cause().contains("3x3"));
    assert!(judge::eight("1 1 3/4 5 6/7 8 0", "1 1 3/4 5 6/7 8 0").unwrap_err().cause().contains("repeated"));
}

#[test]
fn unblock_takes_only_its_own_json() {
    let json =
        r#"{"nrow": 1, "ncol": 4, "exit": "r", "pieces": [{"dir": "h", "len": 2, "row": 0, "col": 1}]}"#;
    assert_eq!(judge::unblock(json).unwrap().cells(), [".", "0", "0", "."]);
    assert!(judge::unblock("AA../....").unwrap_err().cause().contains("UNBLOCK"));
}
