//! Where a script's text lies in its file.
//!
//! Invariant: the mapping never goes backward, and takes character boundaries to character boundaries.

use std::cell::Cell;

use dslc_diagnostics::Span;

/// Takes offsets in a script to offsets in the file. In a project the two drift apart at each escape.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    start: usize,
    /// Offsets in the script and in the file, just after each escape.
    anchors: Vec<(u32, u32)>,
    /// How many anchors lay before the last offset. The next one is nearly always close by.
    recent: Cell<usize>,
}

impl Origin {
    /// A script whose first byte is at `start`.
    pub fn at(start: usize) -> Self {
        Self { start, ..Self::default() }
    }

    /// Notes that from here on, the script and the file run in step again.
    pub fn anchor(&mut self, in_script: usize, in_file: usize) {
        self.anchors.push((in_script as u32, in_file as u32));
    }

    #[inline]
    pub fn span(&self, start: usize, end: usize) -> Span {
        if self.anchors.is_empty() {
            return Span::new(self.start + start, self.start + end);
        }
        Span::new(self.anchored(start), self.anchored(end))
    }

    fn anchored(&self, offset: usize) -> usize {
        let is_before = |&(in_script, _): &(u32, u32)| in_script as usize <= offset;
        let fits = |&count: &usize| {
            self.anchors.get(..count).is_some_and(|passed| passed.last().is_none_or(is_before))
                && !self.anchors.get(count).is_some_and(is_before)
        };
        let nearby = (self.recent.get()..).take(2).find(fits);
        let before = nearby.unwrap_or_else(|| self.anchors.partition_point(is_before));
        self.recent.set(before);
        match self.anchors[..before].last() {
            Some(&(in_script, in_file)) => in_file as usize + offset - in_script as usize,
            None => self.start + offset,
        }
    }
}

/// Part of a script, with the way from offsets in that part to the file.
#[derive(Clone, Copy)]
pub(super) struct Excerpt<'a, 'o> {
    pub text: &'a str,
    offset: usize,
    origin: &'o Origin,
}

impl<'a, 'o> Excerpt<'a, 'o> {
    pub fn whole(text: &'a str, origin: &'o Origin) -> Self {
        Self { text, offset: 0, origin }
    }

    #[inline]
    pub fn part(self, start: usize, end: usize) -> Self {
        Self { text: &self.text[start..end], offset: self.offset + start, origin: self.origin }
    }

    /// The excerpt without the characters at its ends that match.
    #[inline]
    pub fn trim(self, unwanted: impl Fn(char) -> bool + Copy) -> Self {
        let rest = self.text.trim_start_matches(unwanted);
        let start = self.text.len() - rest.len();
        self.part(start, start + rest.trim_end_matches(unwanted).len())
    }

    /// The place of the whole excerpt.
    #[inline]
    pub fn span(self) -> Span {
        self.place(0, self.text.len())
    }

    /// The place of a part.
    #[inline]
    pub fn place(self, start: usize, end: usize) -> Span {
        self.origin.span(self.offset + start, self.offset + end)
    }
}
