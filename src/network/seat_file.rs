//! A placement file: a row for each rank, with its node and perhaps its slot.

use std::path::Path;

use super::Seat;
use super::names::node_number;
use super::placement::Room;
use crate::input::{InputError, Row, Table, column, is_quantity};

const FORM: &str = "write a row for each rank, `NODE` or `NODE,SLOT`, or start with the header `rank,node`";

/// The seats of the first `ranks`, or of all that the file places. They may not be `taken`.
pub(super) fn read_seats(
    path: &Path,
    ranks: Option<u32>,
    room: Room,
    taken: &mut [bool],
) -> Result<Vec<Seat>, InputError> {
    let table = Table::read(path)?.with_values(is_value);
    let columns = Columns::of(&table.header());
    let mut seats = Vec::new();
    for (index, row) in table.body().enumerate() {
        let locate = |error: InputError| error.in_file(path).at_line(row.line);
        let rank = match columns.rank {
            Some(column) => number_below(room.seats(), "rank", row.cell(column)).map_err(locate)? as usize,
            None => index,
        };
        if ranks.is_some_and(|ranks| rank >= ranks as usize) {
            continue;
        }
        seats.resize(seats.len().max(rank + 1), None);
        if seats[rank].replace(take_seat(&row, &columns, room, taken).map_err(locate)?).is_some() {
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

/// A word that ends in a digit is no title but a mistyped node, and skipping it would move every rank.
fn is_value(cell: &str) -> bool {
    let is_name = cell.ends_with(|last: char| last.is_ascii_digit()) && !cell.contains(' ');
    is_quantity(cell) || is_name || node_number(cell).is_some()
}

struct Columns {
    rank: Option<usize>,
    node: usize,
    slot: usize,
    /// The most that a row may have.
    count: usize,
}

impl Columns {
    /// Those that the header does not name come in order.
    fn of(header: &[String]) -> Self {
        let is_indexed = header.first().is_some_and(String::is_empty);
        let rank = column(header, &["rank"]).filter(|_| header.len() > 1).or(is_indexed.then_some(0));
        let [node, slot] = [&["node", "host"][..], &["slot", "core", "gpu", "local_rank"]]
            .map(|names| column(header, names));
        let mut free = (0..).filter(|&place| ![rank, node, slot].contains(&Some(place)));
        let [node, slot] = [node, slot].map(|named| named.or_else(|| free.next()).unwrap_or_default());
        Self { rank, node, slot, count: 1 + node.max(slot).max(rank.unwrap_or(0)) }
    }
}

fn take_seat(row: &Row, columns: &Columns, room: Room, taken: &mut [bool]) -> Result<Seat, InputError> {
    let (node, slot) = (row.cell(columns.node), row.cell(columns.slot));
    if node.is_empty() || row.cells.len() > columns.count {
        return Err(InputError::new(format!("`{}` is not a seat", row.cells.join(", ")), FORM));
    }
    let slot = (!slot.is_empty()).then(|| number_below(room.slots, "slot", slot)).transpose()?;
    let number = node_number(node).map(|number| number.to_string());
    let node = number_below(room.nodes, "node", number.as_deref().unwrap_or(node))?;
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
