use crate::sumi::{Call, Data, Team};

pub async fn bruck(team: &Team, call: &Call, mut data: Data) -> Data {
    // Block i is now the one that has i ranks to go.
    team.copy(data.len());
    data.rotate_left(call.blocks.offset(team.rank()));
    let (blocks, size) = (&call.blocks, team.size());
    for distance in (0..size.next_power_of_two().ilog2()).map(|level| 1 << level) {
        let moving = || (distance..size).filter(move |index| index & distance != 0);
        let count = size / (2 * distance) * distance + (size % (2 * distance)).saturating_sub(distance);
        let mut packed = Data::sized(blocks.span(0..count));
        if data.has_bytes() {
            moving()
                .zip(0..)
                .for_each(|(index, slot)| blocks.set(&mut packed, slot, &blocks.get(&data, index)));
        }
        packed = team.send_recv(team.after(distance), packed, team.before(distance)).await;
        team.copy_blocks(count, packed.len());
        if packed.has_bytes() {
            moving()
                .zip(0..)
                .for_each(|(index, slot)| blocks.set(&mut data, index, &blocks.get(&packed, slot)));
        }
    }
    // Block i is now the one that came i ranks.
    team.copy(data.len());
    let mut all = Data::sized(data.len());
    if data.has_bytes() {
        (0..size).for_each(|index| blocks.set(&mut all, team.before(index), &blocks.get(&data, index)));
    }
    all
}
