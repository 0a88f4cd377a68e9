//! A list that shares its past with the lists made from it, so that a move costs the same however long the game.

use std::sync::Arc;

#[derive(Debug)]
pub struct Trail<T>(Option<Arc<(T, Trail<T>)>>);

impl<T> Trail<T> {
    pub fn then(&self, item: T) -> Self {
        Self(Some(Arc::new((item, self.clone()))))
    }

    pub fn backwards(&self) -> impl Iterator<Item = &T> {
        std::iter::successors(self.0.as_deref(), |(_, before)| before.0.as_deref()).map(|(item, _)| item)
    }

    pub fn in_order(&self) -> Vec<&T> {
        let mut items: Vec<&T> = self.backwards().collect();
        items.reverse();
        items
    }
}

impl<T> Default for Trail<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Clone for Trail<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Drop for Trail<T> {
    // The derived drop would recurse once for every item.
    fn drop(&mut self) {
        let mut link = self.0.take();
        while let Some((_, mut before)) = link.and_then(Arc::into_inner) {
            link = before.0.take();
        }
    }
}
