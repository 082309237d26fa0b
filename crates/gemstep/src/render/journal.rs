//! Every change of every quantity in a run, in order of time, and the same read back as tracks.
//!
//! A track is one quantity: the frames at which it changed, and what it became. Ticks count from
//! the start of the recording. With a stride of n, frame k shows tick k × n, and the last frame
//! shows the last tick.
//!
//! Invariant: the changes of a tick are in order of owner and track, so noting, thinning and reading all go
//! straight through memory.

use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use super::sample::Sample;

index_vec::define_index_type! {
    /// Names whatever has tracks, such as an agent. Each numbers its own tracks from 0.
    pub struct Owner = u32;
}

struct Change {
    owner: Owner,
    track: u32,
    sample: Sample,
}

#[derive(Default)]
pub struct Journal {
    /// Each tick that was noted, with its changes.
    entries: Vec<(u64, Vec<Change>)>,
    /// The sum of the samples' weights.
    weight: usize,
}

impl Journal {
    pub fn weight(&self) -> usize {
        self.weight
    }

    /// Starts on a tick later than any before.
    pub fn open(&mut self, tick: u64) {
        let expected = self.entries.last_mut().map_or(0, |(_, changes)| {
            changes.shrink_to_fit();
            changes.len()
        });
        self.entries.push((tick, Vec::with_capacity(expected + expected / 8)));
    }

    /// Notes a track's value at the open tick, if that is not the `latest`, which starts unset.
    #[inline]
    pub fn note(&mut self, owner: Owner, track: usize, latest: &mut Sample, sample: Sample) {
        if *latest != sample {
            latest.clone_from(&sample);
            self.add(owner, track, sample);
        }
    }

    /// Notes a value that is known to be new.
    #[inline]
    pub fn add(&mut self, owner: Owner, track: usize, sample: Sample) {
        self.weight += sample.weight();
        if let Some((_, changes)) = self.entries.last_mut() {
            changes.push(Change { owner, track: track as u32, sample });
        }
    }

    /// Keeps only the last change of each track before each frame, and none of those who are gone.
    pub fn thin(&mut self, stride: u64, is_gone: impl Fn(Owner) -> bool) {
        self.entries.dedup_by(|(tick, later), (kept_tick, kept)| {
            let is_one_frame = tick.div_ceil(stride) == kept_tick.div_ceil(stride);
            if is_one_frame {
                (*kept_tick, *kept) = (*tick, overlay(std::mem::take(kept), std::mem::take(later)));
            }
            is_one_frame
        });
        self.weight = 0;
        for (_, changes) in &mut self.entries {
            changes.retain(|change| !is_gone(change.owner));
            self.weight += changes.iter().map(|change| change.sample.weight()).sum::<usize>();
        }
    }

    pub fn reader(&self, stride: u64) -> Reader<'_> {
        let entries =
            self.entries.iter().map(|(tick, changes)| (tick.div_ceil(stride), &changes[..]));
        Reader { unread: entries.collect(), stride }
    }
}

/// The changes of two ticks as those of one.
fn overlay(earlier: Vec<Change>, later: Vec<Change>) -> Vec<Change> {
    let key = |change: &Change| (change.owner, change.track);
    let mut both = Vec::with_capacity(earlier.len() + later.len());
    let mut earlier = earlier.into_iter().peekable();
    for change in later {
        while let Some(old) = earlier.next_if(|old| key(old) <= key(&change)) {
            both.extend((key(&old) != key(&change)).then_some(old));
        }
        both.push(change);
    }
    both.extend(earlier);
    both.shrink_to_fit();
    both
}

/// Hands out the tracks of one owner after another, in rising order.
pub struct Reader<'a> {
    /// The frame of each entry, and what is left of its changes.
    unread: Vec<(u64, &'a [Change])>,
    stride: u64,
}

impl<'a> Reader<'a> {
    /// The `count` tracks of an owner that was noted only within these ticks.
    pub fn tracks(
        &mut self,
        owner: Owner,
        count: usize,
        ticks: RangeInclusive<u64>,
    ) -> Vec<Track<'a>> {
        let [first, last] = [ticks.start(), ticks.end()].map(|tick| tick.div_ceil(self.stride));
        let start = self.unread.partition_point(|&(frame, _)| frame < first);
        let mut tracks = vec![Track::default(); count];
        for (frame, unread) in self.unread[start..].iter_mut().take_while(|(at, _)| *at <= last) {
            while let Some((change, rest)) =
                unread.split_first().filter(|(it, _)| it.owner <= owner)
            {
                if change.owner == owner {
                    tracks[change.track as usize].changes.push((*frame, &change.sample));
                }
                *unread = rest;
            }
        }
        tracks
    }
}

/// It serialises as `web/recording.js` reads it: the gaps between its frames, and its values. Of
/// two changes in one frame, the page takes the later.
#[derive(Clone, Default)]
pub struct Track<'a> {
    changes: Vec<(u64, &'a Sample)>,
    as_steps: bool,
}

impl Track<'_> {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Gives numbers as steps from the one before, in hundredths. Steady motion then deflates well.
    pub fn in_steps(self) -> Self {
        Self { as_steps: true, ..self }
    }
}

impl Serialize for Track<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let gaps = steps(self.changes.iter().map(|&(frame, _)| frame as i64));
        let samples = self.changes.iter().map(|&(_, sample)| sample);
        if !self.as_steps {
            return (gaps, samples.collect::<Vec<_>>()).serialize(serializer);
        }
        let hundredths = samples.map(|sample| match sample {
            Sample::Number(number) => (number * 100.0).round() as i64,
            _ => 0,
        });
        (gaps, steps(hundredths)).serialize(serializer)
    }
}

fn steps(totals: impl Iterator<Item = i64>) -> Vec<i64> {
    let mut before = 0;
    totals.map(|total| total - std::mem::replace(&mut before, total)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn json(value: impl Serialize) -> String {
        serde_json::to_string(&value).unwrap()
    }

    /// A journal in which each owner has one track, with a number for each tick.
    fn journal(owners: &[&[f64]]) -> Journal {
        let (mut journal, mut latest) = (Journal::default(), vec![Sample::Unset; owners.len()]);
        for tick in 0..owners[0].len() {
            journal.open(tick as u64);
            for (owner, numbers) in owners.iter().enumerate() {
                journal.note(
                    Owner::new(owner),
                    0,
                    &mut latest[owner],
                    Sample::number(numbers[tick]),
                );
            }
        }
        journal
    }

    #[test]
    fn only_changes_are_kept() {
        let journal = journal(&[&[1.0, 1.0, 1.0, 2.5, 2.5, 2.0]]);
        let track = journal.reader(1).tracks(Owner::new(0), 1, 0..=5).remove(0);
        assert_eq!(json(&track), "[[0,3,2],[1,2.5,2]]");
        assert_eq!(json(track.in_steps()), "[[0,3,2],[100,150,-50]]");
    }

    #[test]
    fn a_thinned_track_has_the_true_value_at_each_frame() {
        let rising = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0];
        let mut journal = journal(&[&rising, &rising, &rising.map(|number| number.min(1.0))]);
        journal.thin(4, |owner| owner == 1_usize);
        assert_eq!(journal.weight(), 6);
        let mut reader = journal.reader(4);
        let tracks = [0, 2].map(|owner| reader.tracks(Owner::new(owner), 1, 0..=9).remove(0));
        assert_eq!(json(tracks), "[[[0,1,1,1],[0,4,8,9]],[[0,1],[0,1]]]");
    }
}
