//! Lists of links, which are laid out as queries are, with a price and a name.

use wayfare::{Board, Limit, Link};

use super::csv::{Columns, Csv, NAME, PRICE};
use super::{Layout, is_comment, layout};
use crate::text::{Line, Separator, is_garbled, is_number, parse_number, quote, unruled_records};
use crate::weights::{grouping_marks, with_point};
use crate::{Error, Listing, Message, Place, Result, message, parse_value};

/// What a line takes once it is read, and the solver has its copy.
const BYTES_PER_LINK: u64 = 200;

/// Reads one-way links for `board` from CSV. The columns are those of
/// [`read_queries`](crate::read_queries), and then optionally `price` and `name`.
///
/// ```
/// let board = wayfare::Board::from_chars("12\n34")?;
/// let file = b"0,0,1,1,2.5,ferry\n1,1,0,0\n";
/// let links = wayfare_io::read_links("links.csv", file, &board, u64::MAX)?.rows;
/// assert_eq!((links[0].to, links[0].price, links[1].price), ((1, 1), Some(2.5), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the file is not such a list, if any link leaves the board or has a bad price, or if the
/// links would take more than `max_memory` bytes.
pub fn read_links(
    name: &str,
    bytes: &[u8],
    board: &Board,
    max_memory: u64,
) -> Result<Listing<Link>> {
    Listing::read(name, bytes, |text, notes| {
        let needed = BYTES_PER_LINK * text.lines().count() as u64;
        let room = Limit::check_memory(needed, max_memory, "fewer links would need less");
        room.map_err(|limit| Error::Limit { place: Place::default(), limit })?;
        read(name, &unruled_records(text), board, notes)
    })
}

fn read(name: &str, lines: &[Line], board: &Board, notes: &mut Vec<Message>) -> Result<Vec<Link>> {
    let columns = Columns { has_floors: board.floors().is_some(), is_for_links: true };
    let (Layout::Csv(csv), first) = layout(name, lines, columns, notes)? else {
        return Err(Error::invalid("the file", "a Moving AI scenario", "a list of links"));
    };
    let (above, mut lines) = (&lines[..first], lines[first..].to_vec());
    lines.retain(|line| !is_comment(line.text));

    let header = above.last().filter(|_| csv.has_header);
    let unread = header.into_iter().flat_map(|header| csv.unread_columns(header.text));
    notes.extend(unread.map(|name| {
        format!("ignored the column {}; a link has only a price and a name", quote(name)).into()
    }));
    let has_number_for_name = |line: &&Line| is_number(csv.field(&csv.fields(line.text), NAME));
    if let Some(line) = lines.iter().find(has_number_for_name).filter(|_| !csv.has_header) {
        let (number, header) = (line.number, columns.header());
        notes.push(message!("read line {} as {},price,name; a header says so", number, header));
    }

    let grouping = grouping_marks(&lines, csv.separator.unwrap_or(Separator::Comma));
    let row =
        |line: &Line| link(csv, line.text, &grouping, board).map_err(|it| it.on_line(line.number));
    lines.iter().map(row).collect()
}

fn link(csv: Csv, line: &str, grouping: &[char], board: &Board) -> Result<Link> {
    let fields = csv.fields(line);
    let [from, to] = csv.ends(&fields)?;
    let mut link =
        Link::new(from.locate(board, "the link's start")?, to.locate(board, "the link's end")?);
    let [price, name] =
        [PRICE, NAME].map(|it| Some(csv.field(&fields, it)).filter(|field| !field.is_empty()));
    if let Some(price) = price {
        let number = parse_number(&with_point(price, grouping)?);
        let number = number.filter(|it| (0.0..f64::INFINITY).contains(it));
        let expected = "a finite number, 0 or more, or an empty field";
        link.price = Some(number.ok_or(Error::invalid("the price", quote(price), expected))?);
    }
    if let Some(name) = name.filter(|name| name.contains(is_garbled)) {
        return Err(Error::invalid("the name", quote(name), "visible characters"));
    }
    link.name = name.map(parse_value);
    Ok(link)
}
