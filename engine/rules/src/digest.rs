//! A position boiled down to 128 bits, so that a search remembers one of any size in 16 bytes.
//!
//! Among a billion positions, the odds that any two share a digest are below one in 10²⁰.

use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Digest(u64, u64);

impl Digest {
    pub(crate) fn of(value: impl Hash) -> Self {
        let mut mixer = Mixer(MULTIPLIER);
        value.hash(&mut mixer);
        Self(mixer.0 as u64, (mixer.0 >> 64) as u64)
    }
}

/// Odd, so that multiplying by it loses nothing.
const MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;

struct Mixer(u128);

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.write_u64(u64::from_le_bytes(word));
        }
        if !rest.is_empty() {
            self.write_u64(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn write_u64(&mut self, word: u64) {
        let product = (self.0 ^ u128::from(word)).wrapping_mul(MULTIPLIER);
        self.0 = product ^ product >> 64;
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn sets_that_differ_in_two_bits_differ_in_both_halves() {
        let mut halves = HashSet::new();
        for first in 0..512 {
            for second in 0..first {
                let mut set = [0u64; 8];
                for bit in [first, second] {
                    set[bit / 64] |= 1 << (bit % 64);
                }
                let Digest(low, high) = Digest::of(set);
                assert!(halves.insert(low) && halves.insert(high), "{first} and {second}");
            }
        }
    }
}
