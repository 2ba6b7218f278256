use unicode_width::UnicodeWidthStr;
use wayfare::rules::Plain;
use wayfare::{Board, Options, Query, Solver};
use wayfare_draw::{Terminal, png, svg};

use crate::{Solved, ones};

/// The route from the first cell to the last, where `a` is linked and the columns may wrap.
fn joined(text: &str, wraps: bool) -> Solved {
    let (board, mut options) = (Board::from_chars(text).unwrap(), Options::default());
    (options.link, options.wrap.cols) = (vec!['a'.into()], wraps);
    let query = Query::new((0, 0), (board.rows() - 1, board.cols() - 1));
    let solver = Solver::new(board.clone(), Plain, options).unwrap();
    Solved(board, solver.route(&query).unwrap().route)
}

#[test]
fn the_terminal_marks_both_ends_of_a_step_that_has_no_gap() {
    let tower = Board::from_chars("..\n#.").unwrap().with_floors(2).unwrap();
    for (solved, expected) in [
        (joined(".a#a.", false), "0 (.)→[a»  #  »a]→(.)\n» link\n"),
        (joined(".#.", true), "0←(.)  #  (.)←\n"),
        (Solved::new(tower, Plain), "0 (.)→[.▲  0  #  ▲.)\n▲ floor up\n"),
    ] {
        let drawing = Terminal::default().board(&solved.scene());
        assert!(drawing.contains(expected), "{drawing}");
    }
}

#[test]
fn a_picture_has_no_line_across_the_board() {
    for (solved, has_link) in
        [(joined(".a#####a.", false), true), (joined(".#######.", true), false)]
    {
        let svg = svg(&solved.scene());
        let document = roxmltree::Document::parse(&svg).unwrap();
        let middle =
            document.root_element().attribute("width").unwrap().parse::<f64>().unwrap() / 2.0;
        let is_left =
            |point: &str| point.split_once(',').unwrap().0.parse::<f64>().unwrap() < middle;
        let lines = document.descendants().filter_map(|node| node.attribute("points"));
        let sides: Vec<Vec<_>> = lines.map(|line| line.split(' ').map(is_left).collect()).collect();
        assert!(sides.iter().all(|line| line.iter().all(|&side| side == line[0])), "{sides:?}");
        assert!(sides.iter().any(|line| line[0]) && sides.iter().any(|line| !line[0]));
        assert_eq!([svg.contains("<path"), svg.contains(">link<")], [has_link; 2]);
    }
}

#[test]
fn any_stack_of_floors_fits() {
    for (floors, rows, cols) in
        [(1, 1, 1), (3, 4, 5), (9, 12, 12), (40, 40, 40), (3000, 1, 1), (2, 1, 900)]
    {
        let solved = Solved::new(ones(floors * rows, cols).with_floors(floors).unwrap(), Plain);
        let (terminal, scene) = (Terminal::default(), solved.scene());
        let drawing = terminal.board(&scene);
        assert!(drawing.lines().count() <= terminal.height + 2, "{drawing}");
        assert!(drawing.lines().all(|line| line.width() <= terminal.width), "{drawing}");
        assert!(svg(&scene).len() < 1_000_000 && png(&scene).starts_with(b"\x89PNG"));
    }
}
