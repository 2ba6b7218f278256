//! The examples of docs/maps.md give what the page says.

use wayfare::Board;
use wayfare_io::{ReadOptions, read_map, read_queries, read_weights};

use crate::show;

/// Each example's file name, its text, and the line under it.
pub fn examples() -> Vec<(String, String, String)> {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/maps.md");
    let page = std::fs::read_to_string(page).unwrap().replace('\r', "");
    let example = |block: &str| {
        let (name, rest) = block.split_once('\n').unwrap();
        let (text, rest) = rest.split_once("```\n").unwrap();
        (name.to_owned(), text.to_owned(), rest.lines().next().unwrap().to_owned())
    };
    let examples: Vec<_> = page.split("```text ").skip(1).map(example).collect();
    assert_eq!(2 * examples.len(), page.matches("```").count());
    examples
}

#[test]
fn every_example_is_true() {
    for (name, text, claim) in examples() {
        let outcome = if claim.starts_with("Queries") {
            let board = Board::from_chars("123\n456").unwrap();
            let queries = read_queries(&name, text.as_bytes(), &board).unwrap();
            let [Ok((start, goal))] = queries.rows[..] else { panic!("{queries:?}") };
            format!("Queries: `{start:?} to {goal:?}`")
        } else if claim.starts_with("Weights") {
            let rows = read_weights(&name, text.as_bytes()).unwrap().rows;
            let rows: Vec<_> =
                rows.iter().map(|(value, weight)| format!("{value}={weight}")).collect();
            format!("Weights: `{}`", rows.join(" "))
        } else {
            match read_map(&name, text.as_bytes(), &ReadOptions::default()) {
                Ok(map) => format!("Board: `{}`", show(&map.board)),
                Err(error) => format!("Error: `{error}`"),
            }
        };
        assert_eq!(outcome, claim);
    }
}
