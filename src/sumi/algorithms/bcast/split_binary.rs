//! Ranks at an odd distance from the root get the first half, and the others the second.

use itertools::Itertools;

use super::tree::relay;
use crate::input::InputError;
use crate::sumi::algorithms::Algorithm;
use crate::sumi::algorithms::parts::halving::side_by_side;
use crate::sumi::algorithms::parts::segments::{SEGMENT, Segments};
use crate::sumi::algorithms::parts::sending::{Pace, send_each};
use crate::sumi::shape::Tree;
use crate::sumi::{Call, Choice, Data, Op, Team};

pub async fn split_binary(team: &Team, call: &Call, data: Data, segment: u64) -> Data {
    let (middle, element) = (middle(call), u64::from(call.element));
    let halves = [data.slice(0..middle), data.slice(middle..data.len())];
    let segment = if segment == 0 { 0 } else { (segment / element).max(1) * element };
    let (place, number) = (Tree::Binary.rooted(team, call.root), team.before(call.root));
    if number == 0 {
        let to_side = |side: usize| {
            let (child, half) = (place.children.get(side), &halves[side]);
            Segments::new(half.len(), segment).map_while(move |range| Some((*child?, half.slice(range))))
        };
        // With an even number of ranks, the last has no partner on the other side.
        let for_last = team.size().is_multiple_of(2).then(|| (team.before(1), halves[1].clone()));
        send_each(team, to_side(0).interleave(to_side(1)).chain(for_last), Pace::OneByOne).await;
        return data;
    }
    let is_first = number % 2 == 1;
    let segments = Segments::new(halves[usize::from(!is_first)].len(), segment);
    let own = relay(team, place, Data::EMPTY, segments, Pace::OneByOne).await;
    let theirs = match if is_first { team.after(1) } else { team.before(1) } {
        partner if partner == call.root => team.recv(partner).await,
        partner => team.send_recv(partner, own.clone(), partner).await,
    };
    side_by_side(is_first, own, theirs)
}

fn middle(call: &Call) -> u64 {
    let element = u64::from(call.element);
    call.size().div_ceil(2 * element).saturating_mul(element).min(call.size())
}

/// Open MPI does not split a vector whose halves are shorter than a segment.
pub fn settle(_: &Team, call: &Call, choice: Choice) -> Result<Choice, InputError> {
    let segment = choice.arguments().get(SEGMENT.name);
    if call.size() - middle(call) >= segment {
        return Ok(choice);
    }
    let pipeline = Algorithm::named(Op::Bcast, "pipeline").expect("it is in the table");
    let note = "bcast `split-binary` does not apply (a half is shorter than a segment), so `pipeline` runs";
    Ok(Choice::new(pipeline).with(SEGMENT.name, segment).because(choice.rule()).as_fallback(note.to_owned()))
}
