use wayfare::Options;
use wayfare_lab::{Problem, output_of};

const SAMPLE: &str = "5 7\n1 1 0\n1 2 0\n2 2 1\n3 3 1\n3 4 0\n4 4 1\n5 5 0\n";
/// Right then down costs 2, and 4 x 3. Down then right costs 3, and 4 x 4.
const GAME: &str = "1 2\n3 4\n0 0 1 1\n";

fn small_game() -> Problem {
    Problem::StateGame(2.try_into().unwrap())
}

fn answers(problem: Problem, text: &str) -> Vec<String> {
    let cases = problem.read(text).unwrap().cases;
    let solve = |case: &wayfare_lab::Case| {
        let answer = case.solver(Options::default()).unwrap().route(&case.query()).unwrap();
        output_of(answer.route.as_ref())
    };
    cases.iter().map(solve).collect()
}

#[test]
fn chessboards_are_solved_at_any_size() {
    assert_eq!(answers(Problem::Chessboard, SAMPLE), ["8"]);
    assert_eq!(answers(Problem::Chessboard, "1 1 1 1 1"), ["0"]);
    assert_eq!(answers(Problem::Chessboard, "2 2 1 1 0 1 2 1"), ["3"], "the goal is blank");
    assert_eq!(answers(Problem::Chessboard, "2000000000 1 1 1 0"), ["-1"]);
}

#[test]
fn the_count_of_games_is_optional_however_lines_are_split() {
    for text in [format!("{GAME}{GAME}"), format!("2\n{GAME}{GAME}")] {
        for text in [text.clone(), text.replace('\n', " "), text.replace(' ', "\n")] {
            assert_eq!(answers(small_game(), &text), ["14", "14"], "{text:?}");
        }
    }
    assert!(answers(small_game(), "0\n").is_empty());
}

#[test]
fn a_title_is_skipped_with_a_note() {
    let input = Problem::Chessboard.read(&format!("Sample Input 1\n\n{SAMPLE}")).unwrap();
    assert_eq!(input.cases, Problem::Chessboard.read(SAMPLE).unwrap().cases);
    assert_eq!(input.notes, ["skipped the title, up to line 1"]);
}

#[test]
fn a_cell_given_twice_keeps_its_last_colour() {
    let input = Problem::Chessboard.read("2 4  1 1 0  1 2 0  1 1 0  1 2 1").unwrap();
    assert_eq!(input.cases[0].to_string(), "2 2\n1 1 0\n1 2 1\n");
    assert_eq!(input.notes, ["(1, 2) is given two colours; the last one counts"]);
}

#[test]
fn input_may_have_been_through_a_spreadsheet_or_a_web_page() {
    for text in ["2.0,2.0\n1,1,0\n2,2,1", "Input\n```\n2 2\u{200b}\n1，1，0\n2 2 1\n```"] {
        assert_eq!(answers(Problem::Chessboard, text), ["3"], "{text:?}");
    }
}

#[test]
fn a_case_is_written_as_it_was_read() {
    for (problem, text) in [(Problem::Chessboard, SAMPLE), (small_game(), GAME)] {
        let case = problem.read(text).unwrap().cases.remove(0);
        assert_eq!((case.to_string().as_str(), case.problem()), (text, problem));
    }
}

#[test]
fn bad_input_names_the_line_and_the_cause() {
    let (board, game) = (Problem::Chessboard, small_game());
    for (problem, text, line, cause) in [
        (board, "", 1, "the end of the input; expected the side"),
        (board, "words", 1, "\"words\""),
        (board, "3 2\n1 1 0\n\n1 4 0", 4, "found 4; expected the column of cell 2 of 2"),
        (board, "3 1\n1 1 -1", 2, "found -1; expected the colour of cell 1 of 1, 0 or 1"),
        (board, "3 1\n2 2 0", 1, "without (1, 1)"),
        (board, "3 1\n1 1 0\n2 2 0", 3, "expected the end of the input"),
        (board, "3 999999999999999\n1 1 0\n", 2, "the end of the input"),
        (game, "", 1, "the end of the input"),
        (game, "1 2\n3 4.5\n0 0 1 1", 2, "\"4.5\"; expected the value at (1, 1)"),
        (game, "1 2\n3 4\n0 0 1 2", 3, "found 2; expected the column of the goal"),
        (game, "1\n1 1\n1 1\n0 0 1", 4, "the column of the goal in case 1 of 1"),
        (game, "2\n1 2\n3 4\n0 0 1 1", 4, "case 2 of 2"),
        (game, "7 2\n3 4\n0 0 1 1\n5", 4, "board of case 2"),
    ] {
        let error = problem.read(text).unwrap_err();
        assert!(error.line == line && error.to_string().contains(cause), "{text:?}: {error}");
    }
}
