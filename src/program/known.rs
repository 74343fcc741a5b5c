//! Finds the node that already has a value, so that it is worked out once.

use std::ops::Range;

use hashbrown::HashTable;

use super::{Node, Op, Ref};

#[derive(Default)]
pub(super) struct KnownNodes {
    table: HashTable<KnownNode>,
    details: Vec<i32>,
}

struct KnownNode {
    hash: u64,
    index: u32,
    detail: Range<u32>,
}

impl KnownNodes {
    /// The place among `nodes` of the latest with this operation, arguments and detail. If there is
    /// none, it is that of the next, which the caller must add.
    #[inline]
    pub fn place(&mut self, op: &Op, args: &[Ref], detail: &[i32], nodes: &[Node]) -> &mut u32 {
        let (hash, details) = (hash(args, detail), &mut self.details);
        let is_it = |known: &KnownNode| {
            let Range { start, end } = known.detail;
            let is_alike = |node: &Node| node.op.is_like(op) && *node.args == *args;
            known.hash == hash
                && nodes.get(known.index as usize).is_some_and(is_alike)
                && (detail.is_empty() || details[start as usize..end as usize] == *detail)
        };
        let entry = self.table.entry(hash, is_it, |known| known.hash).or_insert_with(|| {
            let start = details.len() as u32;
            details.extend_from_slice(detail);
            KnownNode { hash, index: nodes.len() as u32, detail: start..details.len() as u32 }
        });
        &mut entry.into_mut().index
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.details.clear();
    }
}

/// Few operations have the same arguments, so it goes by those alone.
#[inline]
fn hash(args: &[Ref], detail: &[i32]) -> u64 {
    let mut hash = 0u64;
    let mut mix = |word: u64| {
        hash = hash.wrapping_add(word).wrapping_mul(0xf135_7aea_2e62_a9c5).rotate_left(26);
    };
    for &arg in args {
        mix(match arg {
            Ref::Node(id) => u64::from(id) | 1 << 32,
            Ref::Const(value) => u64::from(value as u32),
        });
    }
    for &word in detail {
        mix(word as u64);
    }
    hash
}
