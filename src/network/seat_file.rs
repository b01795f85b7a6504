//! A placement file: a row for each rank, with its node and perhaps its slot.

use std::path::Path;

use super::Seat;
use super::names::node_number;
use super::placement::Room;
use crate::input::{InputError, Row, Table, same_name};

const FORM: &str = "write a row for each rank, `NODE` or `NODE,SLOT`, or start with the header `rank,node`";

/// The seats of the first `ranks`, or of all that the file places. They may not be `taken`.
pub(super) fn read_seats(
    path: &Path,
    ranks: Option<u32>,
    room: Room,
    taken: &mut [bool],
) -> Result<Vec<Seat>, InputError> {
    let table = Table::read(path)?;
    let mut rows = table.rows().peekable();
    let header = std::iter::from_fn(|| rows.next_if(is_heading)).last();
    let names_ranks = header.is_some_and(|row| row.cells.len() > 1 && same_name(&row.cells[0], "rank"));
    let mut seats = Vec::new();
    for (index, row) in rows.enumerate() {
        let locate = |error: InputError| error.in_file(path).at_line(row.line);
        let (rank, cells) = match row.cells.split_first() {
            Some((rank, rest)) if names_ranks => {
                (number_below(room.seats(), "rank", rank).map_err(locate)? as usize, rest)
            }
            _ => (index, row.cells.as_slice()),
        };
        if ranks.is_some_and(|ranks| rank >= ranks as usize) {
            continue;
        }
        seats.resize(seats.len().max(rank + 1), None);
        if seats[rank].replace(take_seat(cells, room, taken).map_err(locate)?).is_some() {
            return Err(locate(InputError::new(format!("rank {rank} is placed twice"), "remove one row")));
        }
    }
    seats.resize(ranks.map_or(seats.len().max(1), |ranks| ranks as usize), None);
    let unplaced = |rank| {
        InputError::new(format!("rank {rank} has no row"), "give each rank a row, or lower `ranks`")
            .in_file(path)
    };
    seats.into_iter().enumerate().map(|(rank, seat)| seat.ok_or_else(|| unplaced(rank))).collect()
}

/// A word with a digit is no title but a mistyped node, and skipping it would move every rank.
fn is_heading(row: &Row) -> bool {
    row.is_heading() && !row.cells[0].ends_with(|last: char| last.is_ascii_digit())
}

fn take_seat(cells: &[String], room: Room, taken: &mut [bool]) -> Result<Seat, InputError> {
    let (node, slot) = match cells {
        [node] => (node, None),
        [node, slot] => (node, Some(number_below(room.slots, "slot", slot)?)),
        _ => return Err(InputError::new(format!("`{}` is not a seat", cells.join(", ")), FORM)),
    };
    let number = node_number(node).map(|number| number.to_string());
    let node = number_below(room.nodes, "node", number.as_ref().unwrap_or(node))?;
    let taken = &mut taken[(node * room.slots) as usize..][..room.slots as usize];
    let mut wanted = slot.map_or(0..room.slots, |slot| slot..slot + 1);
    let Some(slot) = wanted.find(|&slot| !taken[slot as usize]) else {
        let problem = match slot {
            Some(slot) => format!("slot {slot} of node {node} is taken by an earlier row"),
            None => format!("node {node} is full: it holds {} ranks", room.slots),
        };
        return Err(InputError::new(problem, "move the rank, or raise `machine.node.ranks`"));
    };
    taken[slot as usize] = true;
    Ok(Seat { node, slot })
}

/// Spreadsheets and NumPy save whole numbers as `3.0` or `3e0`.
fn number_below(count: u32, what: &str, text: &str) -> Result<u32, InputError> {
    match text.parse::<f64>() {
        Ok(number) if number.fract() == 0.0 && (0.0..f64::from(count)).contains(&number) => Ok(number as u32),
        _ => {
            let problem = format!("`{text}` is not a {what} of this machine, whose last is {}", count - 1);
            Err(InputError::new(problem, FORM))
        }
    }
}
