//! Where a script's text lies in its file.
//!
//! Invariant: the mapping never goes backward, and takes character boundaries to character boundaries.

use dslc_diagnostics::Span;
use pest::RuleType;
use pest::iterators::Pair;

use super::characters::is_line_end;

/// Takes offsets in a script to offsets in the file. In a project the two drift apart at each escape.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Origin {
    start: usize,
    /// Offsets in the script and in the file, just after each escape.
    anchors: Vec<(u32, u32)>,
}

impl Origin {
    /// A script whose first byte is at `start`.
    pub fn at(start: usize) -> Self {
        Self { start, ..Self::default() }
    }

    /// Notes that an offset past all earlier ones is at `in_file`.
    pub fn anchor(&mut self, in_script: usize, in_file: usize) {
        if self.after(self.anchors.len(), in_script) != in_file {
            self.anchors.push((in_script as u32, in_file as u32));
        }
    }

    pub fn span(&self, start: usize, end: usize) -> Span {
        Span::new(self.in_file(start), self.in_file(end))
    }

    pub fn in_file(&self, offset: usize) -> usize {
        let before = self.anchors.partition_point(|&(in_script, _)| in_script as usize <= offset);
        self.after(before, offset)
    }

    /// The offset in the script of one in the file.
    pub fn in_script(&self, offset: usize) -> usize {
        let before = self.anchors.partition_point(|&(_, in_file)| in_file as usize <= offset);
        let (in_script, in_file) = match self.anchors[..before].last() {
            Some(&(in_script, in_file)) => (in_script as usize, in_file as usize),
            None => (0, self.start),
        };
        let next = self.anchors.get(before).map_or(usize::MAX, |&(next, _)| next as usize);
        (in_script + offset.saturating_sub(in_file)).min(next)
    }

    /// The offset in the file of one that has so many anchors before it.
    fn after(&self, anchors: usize, offset: usize) -> usize {
        match self.anchors[..anchors].last() {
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

    pub fn part(self, start: usize, end: usize) -> Self {
        Self { text: &self.text[start..end], offset: self.offset + start, origin: self.origin }
    }

    /// The part that `pair` matched, in a parse of this excerpt.
    pub fn matched(self, pair: &Pair<impl RuleType>) -> Self {
        let span = pair.as_span();
        self.part(span.start(), span.end())
    }

    /// The text that comes before `part`.
    pub fn before(self, part: Self) -> &'a str {
        &self.text[..part.offset - self.offset]
    }

    /// The text that comes after `part`.
    pub fn after(self, part: Self) -> &'a str {
        &self.text[part.offset - self.offset + part.text.len()..]
    }

    /// Runs of whole lines, each without the line break that ends it. A run ends with the line in
    /// which it reaches `bytes`. An empty text has one.
    pub fn batches(self, bytes: usize) -> impl Iterator<Item = Self> {
        let mut next = Some(0);
        std::iter::from_fn(move || {
            let start = next?;
            let from = self.text.ceil_char_boundary(start + bytes);
            let Some(at) = self.text[from..].find(is_line_end).map(|length| from + length) else {
                next = None;
                return Some(self.part(start, self.text.len()));
            };
            let end = at - usize::from(self.text[..=at].ends_with("\r\n"));
            next = Some(end + if self.text[end..].starts_with("\r\n") { 2 } else { 1 });
            Some(self.part(start, end))
        })
    }

    /// The excerpt without the characters at its ends that match.
    pub fn trim(self, unwanted: impl Fn(char) -> bool + Copy) -> Self {
        let rest = self.text.trim_start_matches(unwanted);
        let start = self.text.len() - rest.len();
        self.part(start, start + rest.trim_end_matches(unwanted).len())
    }

    /// The place of the whole excerpt.
    pub fn span(self) -> Span {
        self.place(0, self.text.len())
    }

    /// The place of a part.
    pub fn place(self, start: usize, end: usize) -> Span {
        self.origin.span(self.offset + start, self.offset + end)
    }
}
