//! Colours as hue, saturation and value, and as 0xRRGGBB.

/// Hue, saturation and value, each from 0 to 1.
pub type Hsv = [f64; 3];
/// Red, green and blue, each from 0 to 1.
pub type Rgb = [f64; 3];

/// A colour that is not set counts as black.
pub fn unpack(color: f64) -> Rgb {
    [16, 8, 0].map(|shift| f64::from((color as u32 >> shift) as u8) / 255.0)
}

/// Each part is rounded down, as in the app, where that can decide whether a colour is camouflaged.
pub fn pack(rgb: Rgb) -> f64 {
    rgb.iter().fold(0.0, |color, part| color * 256.0 + f64::from((part * 255.0) as u8))
}

pub fn to_hsv([red, green, blue]: Rgb) -> Hsv {
    let value = red.max(green).max(blue);
    let spread = value - red.min(green).min(blue);
    if spread == 0.0 || value == 0.0 {
        return [0.0, 0.0, value];
    }
    let sixths = if value == red {
        (green - blue) / spread
    } else if value == green {
        2.0 + (blue - red) / spread
    } else {
        4.0 + (red - green) / spread
    };
    [sixths.rem_euclid(6.0) / 6.0, spread / value, value]
}

pub fn to_rgb([hue, saturation, value]: Hsv) -> Rgb {
    let sixths = hue * 6.0;
    let within = sixths - sixths.floor();
    let [low, falling, rising] =
        [1.0, within, 1.0 - within].map(|share| value * (1.0 - share * saturation));
    // Red at each sixth of the hue circle. Green is two sixths behind it, and blue four.
    let wheel = [value, falling, low, low, rising, value];
    [0, 4, 2].map(|offset| wheel[(sixths as usize % 6 + offset) % 6])
}

/// Whether no part of two colours differs by more than its bound.
pub fn is_within(one: f64, other: f64, bounds: Hsv) -> bool {
    let (one, other) = (to_hsv(unpack(one)), to_hsv(unpack(other)));
    (0..3).all(|part| (one[part] - other[part]).abs() <= bounds[part])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_color_survives_the_trip_through_hsv() {
        assert_eq!(to_hsv(unpack(f64::from(0x00_FF_FF))), [0.5, 1.0, 1.0]);
        for color in (0..=0xFF_FFFF).step_by(997).map(f64::from) {
            let (before, after) = (unpack(color), to_rgb(to_hsv(unpack(color))));
            assert!((0..3).all(|part| (before[part] - after[part]).abs() < 1e-12), "{color}");
        }
    }
}
