//! Who talks to whom: trees, and the nodes that a team lies on.

mod nodes;
mod tree;

pub use nodes::Nodes;
pub use tree::{Place, Tree};
