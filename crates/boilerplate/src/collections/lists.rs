//! Many short lists in one allocation.

use std::marker::PhantomData;
use std::ops::{Index, Range};

use index_vec::Idx;

/// A list of `T` for each `K`, stored end to end.
#[derive(Clone, Debug)]
pub(crate) struct Lists<K, T> {
    /// Where each list starts in `items`, and lastly where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
    key: PhantomData<K>,
}

impl<K: Idx, T: Copy> Lists<K, T> {
    pub fn new() -> Self {
        Self { starts: vec![0], items: Vec::new(), key: PhantomData }
    }

    /// Files each item under its key. Every list comes out sorted, and without repeats.
    pub fn grouped(keys: usize, pairs: Vec<(K, T)>) -> Self
    where
        T: Ord,
    {
        let mut starts = vec![0; keys + 1];
        pairs.iter().for_each(|(key, _)| starts[key.index()] += 1);
        (0..keys).for_each(|key| starts[key + 1] += starts[key]);
        let mut items: Vec<T> = pairs.iter().map(|&(_, item)| item).collect();
        for (key, item) in pairs.into_iter().rev() {
            starts[key.index()] -= 1;
            items[starts[key.index()]] = item;
        }
        let mut lists = Self::new();
        lists.starts.reserve(keys);
        lists.items.reserve(items.len());
        for bounds in starts.windows(2) {
            let list = &mut items[bounds[0]..bounds[1]];
            list.sort_unstable();
            lists.push(list.chunk_by(T::eq).map(|alike| alike[0]));
        }
        lists
    }

    /// Adds the list of the next key.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) -> K {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
        K::from_usize(self.len() - 1)
    }

    /// For each item, the keys whose lists hold it.
    pub fn inverse(&self, items: usize) -> Lists<T, K>
    where
        T: Idx,
    {
        let pairs = self.iter().flat_map(|(key, list)| list.iter().map(move |&item| (item, key)));
        Lists::grouped(items, pairs.collect())
    }

    /// The number of keys.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &[T])> {
        (0..self.len()).map(K::from_usize).map(|key| (key, &self[key]))
    }

    /// Where a key's list lies in [`Self::items`].
    #[inline]
    pub fn range(&self, key: K) -> Range<usize> {
        let end = self.starts[key.index() + 1];
        self.starts[key.index()] as usize..end as usize
    }

    pub fn starts(&self) -> &[u32] {
        &self.starts
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }
}

impl<K: Idx, T: Copy> Index<K> for Lists<K, T> {
    type Output = [T];

    #[inline]
    fn index(&self, key: K) -> &[T] {
        &self.items[self.range(key)]
    }
}
