//! The kinds of number that a raster is written in.

/// A number, as the formats store it.
pub(crate) trait Sample: Copy + Into<f64> + Sync {
    /// NumPy's name for the type.
    const DTYPE: &str;
    const IS_FLOAT: bool;
    type Bytes: AsRef<[u8]>;
    fn little_endian(self) -> Self::Bytes;

    /// This number, unless it stands for a cell that has none.
    fn or(self, nodata: Self) -> Self {
        if self.into().is_finite() { self } else { nodata }
    }
}

impl Sample for f64 {
    const DTYPE: &str = "<f8";
    const IS_FLOAT: bool = true;
    type Bytes = [u8; 8];

    fn little_endian(self) -> Self::Bytes {
        self.to_le_bytes()
    }
}

impl Sample for i32 {
    const DTYPE: &str = "<i4";
    const IS_FLOAT: bool = false;
    type Bytes = [u8; 4];

    fn little_endian(self) -> Self::Bytes {
        self.to_le_bytes()
    }
}
