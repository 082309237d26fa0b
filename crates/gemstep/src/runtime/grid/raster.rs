//! A bitmap of the places from which a search could find anything. Most searches among sparse boxes
//! find nothing, and this says so at once.
//!
//! Pixels wrap round, as cells do.

use super::area::Area;

/// There are at least so many pixels for each box.
const PIXELS_PER_BOX: usize = 128;
/// How many pixels lie across the places from which the largest box can be reached.
const PIXELS_ACROSS: f64 = 4.0;
const WORD: usize = u64::BITS as usize;

pub struct Raster {
    words: Vec<u64>,
    /// In pixels, and a power of two.
    side: usize,
    pixels_per_unit: f64,
    /// The most that a search may reach.
    reach: f64,
}

impl Raster {
    /// `None` if a size or a position is too extreme to draw.
    pub fn of<'a>(
        boxes: impl ExactSizeIterator<Item = &'a Area> + Clone,
        reach: f64,
    ) -> Option<Self> {
        let largest = boxes.clone().flat_map(|area| area.reach).fold(0.0, f64::max);
        let side = (PIXELS_PER_BOX * boxes.len()).isqrt().next_power_of_two().max(WORD);
        let pixels_per_unit =
            Some(PIXELS_ACROSS / 2.0 / (largest + reach)).filter(|it| it.is_normal())?;
        let mut raster = Self { words: vec![0; side * side / WORD], side, pixels_per_unit, reach };
        for area in boxes {
            let [columns, lines] = [0, 1].map(|axis| {
                let reach = area.reach_with(axis, reach);
                let [low, high] = [-reach, reach].map(|by| area.center[axis] + by);
                (low.is_finite() && high.is_finite())
                    .then(|| raster.pixel(low)..=raster.pixel(high))
            });
            let (columns, lines) = columns.zip(lines)?;
            for line in lines {
                for column in columns.clone() {
                    let place = raster.place(column, line);
                    raster.words[place / WORD] |= 1 << (place % WORD);
                }
            }
        }
        Some(raster)
    }

    /// Whether it is sure that an area overlaps or touches no box.
    #[inline(always)]
    pub fn rules_out(&self, area: &Area) -> bool {
        area.reach.iter().all(|&reach| reach <= self.reach) && {
            let place = self.place(self.pixel(area.center[0]), self.pixel(area.center[1]));
            self.words[place / WORD] >> (place % WORD) & 1 == 0
        }
    }

    /// The cast saturates and keeps order.
    #[inline(always)]
    fn pixel(&self, position: f64) -> i32 {
        (position * self.pixels_per_unit) as i32
    }

    #[inline(always)]
    fn place(&self, column: i32, line: i32) -> usize {
        let wrapped = |pixel: i32| pixel as usize & (self.side - 1);
        wrapped(line) * self.side + wrapped(column)
    }
}
