//! The NBX exchange of Hoefler, Siebert and Lumsdaine (PPoPP 2010), as KaMPIng runs it. Nobody is
//! told who will send: a rank receives whatever comes, until a barrier shows that all has.

use crate::sumi::transport::{Key, Outgoing, Protocol};
use crate::sumi::{Call, Data, Team};

/// Apart from the barriers' messages, which a wildcard must not take.
const BLOCKS_STREAM: u32 = u32::MAX - 1;

pub async fn sparse(team: &Team, call: &Call, data: Data) -> Data {
    let (port, blocks) = (team.port(), team.on_stream(BLOCKS_STREAM));
    let send = |to| {
        let outgoing = blocks.outgoing(to, call.blocks.get(&data, to));
        port.send(Outgoing { protocol: Protocol::Synchronous, announced: true, ..outgoing })
    };
    let sends: Vec<_> = (0..team.size()).filter(|&to| call.blocks.len(to) > 0).map(send).collect();
    let (barrier, background) = (Call::barrier(team.size()), team.clone());
    let ibarrier = Call { nonblocking: true, ..barrier.clone() };
    let all_received = port.spawn(async move {
        background.wait_all(sends).await;
        background.run(&ibarrier, Data::EMPTY).await
    });
    let mut all = Data::sized(call.incoming.total());
    loop {
        let receive = port.receive(Key { source: Key::ANY_SOURCE, ..blocks.key(0) });
        if port.first_done([&receive, &all_received]).await == 1 && port.cancel(&receive) {
            port.forget(receive);
            break;
        }
        let block = port.wait(receive).await;
        let from = team.group().position_of(block.source).expect("only the team sends on its stream");
        team.place(&call.incoming, &mut all, from, &block.data);
    }
    team.wait(all_received).await;
    team.run(&barrier, Data::EMPTY).await;
    all
}
