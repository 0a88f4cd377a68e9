//! Decoded pictures or sounds, kept within a total.

use std::sync::{Arc, Mutex, Weak};

use crate::lock;

struct Entry<K, V> {
    owner: Weak<K>,
    value: Arc<V>,
    bytes: usize,
}

pub(super) struct Cache<K, V> {
    most_bytes: usize,
    /// The least recently used comes first.
    entries: Mutex<Vec<Entry<K, V>>>,
}

impl<K, V> Cache<K, V> {
    pub(super) const fn new(most_bytes: usize) -> Self {
        Self { most_bytes, entries: Mutex::new(Vec::new()) }
    }

    pub(super) fn get(&self, owner: &Arc<K>) -> Option<Arc<V>> {
        let mut entries = lock(&self.entries);
        let at = entries.iter().position(|entry| entry.owner.as_ptr() == Arc::as_ptr(owner))?;
        let value = entries[at].value.clone();
        entries[at..].rotate_left(1);
        Some(value)
    }

    /// Makes room by dropping the least recently used. False if what is still in use leaves none.
    pub(super) fn keep(&self, owner: &Arc<K>, value: &Arc<V>, bytes: usize) -> bool {
        let in_use = |entry: &Entry<K, V>| Arc::strong_count(&entry.value) > 1;
        let mut entries = lock(&self.entries);
        entries.retain(|entry| entry.owner.strong_count() > 0 || in_use(entry));
        let mut total = bytes + entries.iter().map(|entry| entry.bytes).sum::<usize>();
        while total > self.most_bytes {
            let Some(oldest) = entries.iter().position(|entry| !in_use(entry)) else { return false };
            total -= entries.remove(oldest).bytes;
        }
        entries.push(Entry { owner: Arc::downgrade(owner), value: value.clone(), bytes });
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_makes_room() {
        let cache = Cache::new(10);
        let [a, b, c] = [1, 2, 3].map(Arc::new);
        cache.keep(&a, &Arc::new('a'), 5);
        cache.keep(&b, &Arc::new('b'), 5);
        cache.get(&a);
        assert!(cache.keep(&c, &Arc::new('c'), 5));
        assert_eq!([&a, &b, &c].map(|owner| cache.get(owner).map(|value| *value)), [Some('a'), None, Some('c')]);
    }

    #[test]
    fn what_is_in_use_counts_towards_the_total() {
        let cache = Cache::new(10);
        let [a, b] = [1, 2].map(Arc::new);
        let playing = Arc::new('a');
        cache.keep(&a, &playing, 8);
        assert!(!cache.keep(&b, &Arc::new('b'), 8));
        drop(playing);
        assert!(cache.keep(&b, &Arc::new('b'), 8));
    }

    #[test]
    fn what_was_decoded_from_a_replaced_file_is_let_go() {
        let cache = Cache::new(10);
        let old = Arc::new('a');
        cache.keep(&Arc::new(1), &old, 1);
        let watched = Arc::downgrade(&old);
        drop(old);
        cache.keep(&Arc::new(2), &Arc::new('b'), 1);
        assert!(watched.upgrade().is_none());
    }
}
