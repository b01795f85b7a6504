//! Which node each label of a rank names.

use rustc_hash::FxHashMap;

use super::cursor::Label;

/// Generators count their labels up, so a block that does so needs no table.
#[derive(Default)]
pub struct Labels {
    /// The number in the label of node 0.
    first: u32,
    /// How many nodes from node 0 on are labelled `first`, `first + 1`, ...
    counted: u32,
    others: FxHashMap<Box<[u8]>, u32>,
}

impl Labels {
    /// False if the label is taken.
    #[inline(always)]
    pub fn define(&mut self, label: Label, node: u32) -> bool {
        if let Some(number) = label.number
            && node == self.counted
            && (node == 0 || number == self.first + node)
        {
            self.first = number - node;
            self.counted += 1;
            return true;
        }
        self.find(label).is_none() && self.others.insert(label.text.into(), node).is_none()
    }

    #[inline(always)]
    pub fn find(&self, label: Label) -> Option<u32> {
        match label.number.map(|number| number.wrapping_sub(self.first)) {
            Some(node) if node < self.counted => Some(node),
            _ => self.others.get(label.text).copied(),
        }
    }

    /// How a message names `node`.
    pub fn describe(&self, node: u32) -> String {
        if node < self.counted {
            return format!("`l{}`", self.first + node);
        }
        match self.others.iter().find(|&(_, &labelled)| labelled == node) {
            Some((label, _)) => format!("`{}`", label.escape_ascii()),
            None => format!("operation {}", node + 1),
        }
    }

    pub fn clear(&mut self) {
        self.counted = 0;
        self.others.clear();
    }
}
