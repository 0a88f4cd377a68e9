//! What a search's collections take up, in bytes. The figures follow from counts alone, so all machines agree.

/// What the allocator adds to each block.
pub(crate) const BLOCK: usize = 16;

/// A hash table of `len` entries, with the one of half its size that it is copied from as it grows.
pub(crate) fn table<T>(len: usize) -> usize {
    let places = (len * 8).div_ceil(7).next_power_of_two();
    places * (size_of::<T>() + 1) * 3 / 2
}

/// A list that grows by doubling. A copy fills only half of the new block, so growing touches no more than this.
pub(crate) fn list<T>(len: usize) -> usize {
    len.next_power_of_two() * size_of::<T>()
}
