//! What every collective shares: its description, the agreement among its ranks, and the team
//! through which its algorithm talks.

mod call;
mod communicator;
mod job;
mod ledger;
mod member;
mod null_buffers;
mod op;
mod team;

pub use call::{Buffers, Call};
pub use communicator::Communicator;
pub use job::{Job, Usage};
pub use member::Member;
pub use null_buffers::Fallback;
pub use op::Op;
pub use team::Team;
