//! States as packed keys, each kept once.

use std::hash::{BuildHasher, Hasher};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::machine::{Col, LANES, Memory, MemoryMap};
use crate::program::{PLAYING, Recording, TICKED, VarId};

struct BitField {
    var: VarId,
    col: Col,
    least: i32,
    word: usize,
    shift: u32,
    mask: u64,
}

/// Where each var that matters lies in a key.
pub struct Packing {
    fields: Vec<BitField>,
    pub words: usize,
}

impl Packing {
    /// For the states after this stage of the setup.
    pub fn new(game: &Recording, stage: usize, layout: &mut MemoryMap) -> Self {
        let is_state = |var: &&VarId| **var > TICKED && !game.counters.contains(var);
        let (mut word, mut shift) = (0, 0);
        let vars = [PLAYING].into_iter().chain(game.live[stage].iter().filter(is_state).copied());
        let fields: Vec<BitField> = vars
            .map(|var| {
                let span = game.spans[var];
                let bits = u32::BITS - span.width().leading_zeros();
                if shift + bits > u64::BITS {
                    (word, shift) = (word + 1, 0);
                }
                shift += bits;
                let (col, mask) = (layout.var(var), (1 << bits) - 1);
                BitField { var, col, least: span.least, word, shift: shift - bits, mask }
            })
            .collect();
        Self { fields, words: word + 1 }
    }

    /// The work of unpacking and packing one key.
    pub fn cost(&self) -> usize {
        self.fields.len() * if self.words == 1 { 2 } else { 6 }
    }

    pub fn has_ended(key: &[u64]) -> bool {
        key[0] & 1 == 1
    }

    /// The bits of a key that hold these vars, and whether the trial has ended.
    pub fn mask(&self, vars: &[VarId]) -> Vec<u64> {
        let mut mask = vec![0; self.words];
        for field in
            self.fields.iter().filter(|field| field.var == PLAYING || vars.contains(&field.var))
        {
            mask[field.word] |= field.mask << field.shift;
        }
        mask
    }

    /// Puts the keys, laid end to end, into the first lanes.
    pub fn unpack_lanes(&self, keys: &[u64], memory: &mut Memory) {
        let mut values = [0; LANES];
        let values = &mut values[..keys.len() / self.words];
        for field in &self.fields {
            if self.words == 1 {
                values.iter_mut().zip(keys).for_each(|(value, &word)| *value = field.get(word));
            } else {
                let keys = keys.chunks_exact(self.words);
                values
                    .iter_mut()
                    .zip(keys)
                    .for_each(|(value, key)| *value = field.get(key[field.word]));
            }
            memory.write(field.col, values);
        }
    }

    /// The keys of the first lanes, laid end to end.
    pub fn pack_lanes(&self, memory: &Memory, lanes: usize, keys: &mut Vec<u64>) {
        keys.clear();
        keys.resize(lanes * self.words, 0);
        let mut values = [0; LANES];
        for field in &self.fields {
            memory.read(field.col, &mut values[..lanes]);
            if self.words == 1 {
                keys.iter_mut().zip(&values).for_each(|(word, &value)| *word |= field.put(value));
            } else {
                let keys = keys.chunks_exact_mut(self.words);
                keys.zip(&values).for_each(|(key, &value)| key[field.word] |= field.put(value));
            }
        }
    }

    pub fn unpack(&self, key: &[u64], vars: &mut [i32]) {
        self.fields.iter().for_each(|field| vars[field.var] = field.get(key[field.word]));
    }

    pub fn pack(&self, vars: &[i32]) -> Vec<u64> {
        let mut key = vec![0; self.words];
        self.fields.iter().for_each(|field| key[field.word] |= field.put(vars[field.var]));
        key
    }
}

impl BitField {
    fn get(&self, word: u64) -> i32 {
        self.least.wrapping_add((word >> self.shift & self.mask) as i32)
    }

    fn put(&self, value: i32) -> u64 {
        u64::from(value.wrapping_sub(self.least) as u32) << self.shift
    }
}

/// Numbers states in the order that they are first seen.
pub struct States {
    words: usize,
    keys: Vec<u64>,
    /// A key's first word lies beside its number, which spares most lookups a cache miss.
    table: HashTable<(u64, u32)>,
    hasher: DefaultHashBuilder,
}

impl States {
    pub fn new(words: usize) -> Self {
        Self { words, keys: Vec::new(), table: HashTable::new(), hasher: Default::default() }
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    pub fn bytes(&self) -> usize {
        8 * self.keys.len() + 17 * self.table.capacity()
    }

    /// All of them, laid end to end.
    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    pub fn key(&self, state: u32) -> &[u64] {
        &self.keys[state as usize * self.words..][..self.words]
    }

    #[inline(always)]
    pub fn find(&self, key: &[u64]) -> Option<u32> {
        let same = |&(first, state): &(u64, u32)| {
            first == key[0] && (self.words == 1 || self.key(state) == key)
        };
        self.table.find(hash(&self.hasher, key), same).map(|&(_, state)| state)
    }

    #[inline(always)]
    pub fn number(&mut self, key: &[u64]) -> u32 {
        match self.find(key) {
            Some(state) => state,
            None => self.add(key),
        }
    }

    fn add(&mut self, key: &[u64]) -> u32 {
        let state = self.len() as u32;
        self.keys.extend_from_slice(key);
        let Self { words, keys, table, hasher } = self;
        table.insert_unique(hash(hasher, key), (key[0], state), |&(first, state)| match *words {
            1 => hash(hasher, &[first]),
            _ => hash(hasher, &keys[state as usize * *words..][..*words]),
        });
        state
    }
}

#[inline(always)]
fn hash(hasher: &DefaultHashBuilder, key: &[u64]) -> u64 {
    let mut state = hasher.build_hasher();
    key.iter().for_each(|&word| state.write_u64(word));
    state.finish()
}
