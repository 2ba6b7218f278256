//! The kinds of number that a raster is written in.

/// A number, as the formats store it.
pub(crate) trait Sample: Copy + Into<f64> {
    /// NumPy's name for the type.
    const DTYPE: &str;
    const IS_FLOAT: bool;

    /// Their bytes, little-endian.
    fn bytes(samples: impl Iterator<Item = Self>) -> Vec<u8>;

    /// This number, unless it stands for a cell that has none.
    fn or(self, nodata: Self) -> Self {
        if self.into().is_finite() { self } else { nodata }
    }
}

impl Sample for f64 {
    const DTYPE: &str = "<f8";
    const IS_FLOAT: bool = true;

    fn bytes(samples: impl Iterator<Item = Self>) -> Vec<u8> {
        Vec::from_iter(samples.map(Self::to_le_bytes)).into_flattened()
    }
}

impl Sample for i32 {
    const DTYPE: &str = "<i4";
    const IS_FLOAT: bool = false;

    fn bytes(samples: impl Iterator<Item = Self>) -> Vec<u8> {
        Vec::from_iter(samples.map(Self::to_le_bytes)).into_flattened()
    }
}
