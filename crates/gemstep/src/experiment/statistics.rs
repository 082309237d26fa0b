//! The mean and spread of a number over runs, kept in constant memory by Welford's method.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

/// The 97.5% quantiles of Student's t distribution, from 1 degree of freedom on.
const T_QUANTILES: [f64; 9] = [
    12.706_205, 4.302_653, 3.182_446, 2.776_445, 2.570_582, 2.446_912, 2.364_624, 2.306_004,
    2.262_157,
];
/// The same quantile of the normal distribution.
const Z_QUANTILE: f64 = 1.959_963_985;

/// What is known of some numbers. One NaN among them makes the mean and the spread NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Statistics {
    count: u64,
    mean: f64,
    /// The sum of the squared distances from the mean.
    squares: f64,
    range: Option<[f64; 2]>,
}

impl Statistics {
    /// How many numbers there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their mean, if there are any.
    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    /// The standard deviation of the sample, if it has two numbers or more.
    pub fn deviation(&self) -> Option<f64> {
        (self.count > 1).then(|| (self.squares / (self.count - 1) as f64).sqrt())
    }

    /// The 95% confidence interval of the mean, by Student's t distribution.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let margin = self.deviation()? / (self.count as f64).sqrt() * t_quantile(self.count - 1);
        Some([self.mean - margin, self.mean + margin])
    }

    /// The lowest and the highest.
    pub fn range(&self) -> Option<[f64; 2]> {
        self.range
    }

    /// Takes in a number, if there is one.
    pub(super) fn add(&mut self, number: Option<f64>) {
        let Some(number) = number else { return };
        self.count += 1;
        let distance = number - self.mean;
        self.mean += distance / self.count as f64;
        self.squares += distance * (number - self.mean);
        let [low, high] = self.range.unwrap_or([number; 2]);
        self.range = Some([low.min(number), high.max(number)]);
    }
}

impl Serialize for Statistics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Statistics", 5)?;
        fields.serialize_field("count", &self.count)?;
        fields.serialize_field("mean", &self.mean())?;
        fields.serialize_field("deviation", &self.deviation())?;
        fields.serialize_field("interval", &self.interval())?;
        fields.serialize_field("range", &self.range)?;
        fields.end()
    }
}

/// Past the table, the Cornish-Fisher expansion is right to five digits.
fn t_quantile(freedom: u64) -> f64 {
    if freedom <= T_QUANTILES.len() as u64 {
        return T_QUANTILES[freedom as usize - 1];
    }
    let (z, zz) = (Z_QUANTILE, Z_QUANTILE * Z_QUANTILE);
    let terms = [
        (zz + 1.0) / 4.0,
        ((5.0 * zz + 16.0) * zz + 3.0) / 96.0,
        (((3.0 * zz + 19.0) * zz + 17.0) * zz - 15.0) / 384.0,
        ((((79.0 * zz + 776.0) * zz + 1482.0) * zz - 1920.0) * zz - 945.0) / 92160.0,
    ];
    z * (1.0 + terms.iter().rev().fold(0.0, |sum, term| (sum + term) / freedom as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quantiles_are_those_of_the_tables() {
        for (freedom, quantile) in [(4, 2.7764), (10, 2.2281), (29, 2.0452), (99, 1.9842)] {
            assert!((t_quantile(freedom) - quantile).abs() < 1e-4, "{freedom}");
        }
    }
}
