//! The samples of one image. A strip is read as a tile that is as wide as the image.

use super::codec::{self, Compression};
use super::directory::Directory;
use crate::read::context::{Context, cut_short};
use crate::read::samples::{Encoding, Kind, Run, Samples};
use crate::tags::Tag;
use crate::{Error, Result};

/// The [`Tag::Photometric`] whose colours are stored at a lower resolution than its brightness.
const YCBCR: usize = 6;

#[derive(Clone, Copy)]
enum Predictor {
    None,
    Horizontal,
    FloatingPoint,
}

pub(super) struct Image<'a> {
    directory: Directory<'a>,
    pub(super) shape: (usize, usize),
    pub(super) bands: usize,
    /// How many bands a tile holds: all, or one if they are planar.
    interleaved: usize,
    bits: usize,
    encoding: Encoding,
    compression: Compression,
    predictor: Predictor,
    tile_shape: (usize, usize),
    /// The tags that hold the offsets and the lengths of the tiles.
    tile_tags: [Tag; 2],
}

/// The part of a tile that is on the image.
struct Tile<'a> {
    /// Empty if the file is sparse here.
    packed: &'a [u8],
    corner: (usize, usize),
    shape: (usize, usize),
}

impl<'a> Image<'a> {
    pub(super) fn new(directory: Directory<'a>) -> Result<Self> {
        let shape = (directory.size(Tag::ImageLength)?, directory.size(Tag::ImageWidth)?);
        let bands = directory.number(Tag::SamplesPerPixel)?.unwrap_or(1).clamp(1, u16::MAX.into());
        let is_planar = directory.number(Tag::PlanarConfiguration)? == Some(2);
        let (bits, encoding) = encoding(directory)?;
        let compression = Compression::new(directory.number(Tag::Compression)?.unwrap_or(1))?;
        if directory.number(Tag::Photometric)? == Some(YCBCR) {
            return Err(Error::invalid("the colour model", "YCbCr", "grey, palette or RGB"));
        }
        if directory.number(Tag::FillOrder)? == Some(2) {
            return Err(Error::invalid("the fill order", "lowest bit first", "highest bit first"));
        }
        let (tile_shape, tile_tags) = if directory.number(Tag::TileWidth)?.is_some() {
            let shape = (directory.size(Tag::TileLength)?, directory.size(Tag::TileWidth)?);
            (shape, [Tag::TileOffsets, Tag::TileByteCounts])
        } else {
            let rows = directory.number(Tag::RowsPerStrip)?.filter(|&rows| rows > 0);
            ((rows.unwrap_or(shape.0), shape.1), [Tag::StripOffsets, Tag::StripByteCounts])
        };
        let predictor = match directory.number(Tag::Predictor)?.unwrap_or(1) {
            // libtiff applies a predictor only within the compressions that gain by one.
            _ if matches!(compression, Compression::None | Compression::PackBits) => {
                Predictor::None
            }
            1 => Predictor::None,
            2 if bits == encoding.size * 8 => Predictor::Horizontal,
            3 if encoding.kind == Kind::Float => Predictor::FloatingPoint,
            other => {
                return Err(Error::invalid("the predictor", other, "one that suits the samples"));
            }
        };
        let interleaved = if is_planar { 1 } else { bands };
        Ok(Self {
            directory,
            shape,
            bands,
            interleaved,
            bits,
            encoding,
            compression,
            predictor,
            tile_shape,
            tile_tags,
        })
    }

    /// Reads one band, counted from 0. The tiles that a sparse file leaves out hold `absent`.
    pub(super) fn read(&self, band: usize, absent: f64, context: &Context) -> Result<Samples> {
        let row_size = self.check_sizes(band, context)?;
        let mut samples = Samples::new(self.shape, self.encoding, context)?;
        let (mut expanded, mut scratch) = (Vec::new(), Vec::new());
        for tile in self.tiles(band)? {
            let Tile { packed, corner: (top, left), shape: (rows, count) } = tile?;
            let starts = (top..top + rows).map(|row| row * self.shape.1 + left);
            if packed.is_empty() {
                starts.for_each(|start| samples.fill(start, count, absent));
                continue;
            }
            expanded.resize(rows * row_size, 0);
            self.compression.expand(packed, &mut expanded).map_err(|cause| {
                let what = format!("the data from cell ({top}, {left})");
                Error::invalid(what, format!("damaged ({cause})"), "a whole strip or tile")
            })?;
            for (start, row) in starts.zip(expanded.chunks_exact_mut(row_size)) {
                let size = self.encoding.size;
                let bytes = &self.restore(row, &mut scratch)[band % self.interleaved * size..];
                samples.put(start, Run { bytes, pitch: self.interleaved * size, count });
            }
        }
        Ok(samples)
    }

    pub(super) fn afford(&self, context: &Context) -> Result<()> {
        Samples::afford(self.shape, self.encoding, context)
    }

    /// Makes sure that the image fits the budget and that the file could hold it, before anything
    /// is allocated. Returns the bytes in a row of a tile.
    fn check_sizes(&self, band: usize, context: &Context) -> Result<usize> {
        self.afford(context)?;
        let pixel_size = (self.interleaved * self.encoding.size) as u64;
        context.afford((self.tile_shape.0.min(self.shape.0) + 1, self.tile_shape.1), pixel_size)?;
        let row_size = (self.tile_shape.1 * self.interleaved).saturating_mul(self.bits).div_ceil(8);
        let (ratio, mut total) = (self.compression.max_ratio(), 0_usize);
        for tile in self.tiles(band)? {
            let Tile { packed, shape: (rows, _), .. } = tile?;
            let size = if packed.is_empty() { 0 } else { rows * row_size };
            if packed.len() < size / ratio {
                return Err(cut_short("a strip or tile", packed.len(), size / ratio));
            }
            total = total.saturating_add(size);
        }
        // Tiles that share their bytes could make a small file decompress without end.
        if (total / ratio) as u64 > context.size {
            context.afford((total, 1), 1)?;
        }
        Ok(row_size)
    }

    fn tiles(&self, band: usize) -> Result<impl Iterator<Item = Result<Tile<'a>>>> {
        let ((rows, cols), (height, width)) = (self.shape, self.tile_shape);
        let across = cols.div_ceil(width);
        let count = rows.div_ceil(height) * across;
        let places = self
            .directory
            .numbers(self.tile_tags[0])?
            .zip(self.directory.numbers(self.tile_tags[1])?);
        let needed = count.saturating_mul(self.bands / self.interleaved);
        if places.len() < needed {
            let expected = format!("{needed}, for {rows} x {cols} cells");
            return Err(Error::invalid("the number of strips or tiles", places.len(), expected));
        }
        let places = places.skip(band / self.interleaved * count).take(count);
        Ok(places.enumerate().map(move |(index, (offset, length))| {
            let corner = (index / across * height, index % across * width);
            let shape = (height.min(rows - corner.0), width.min(cols - corner.1));
            Ok(Tile { packed: self.directory.file.slice(offset, length)?, corner, shape })
        }))
    }

    /// A row of a tile as plain samples.
    fn restore<'r>(&self, row: &'r mut [u8], scratch: &'r mut Vec<u8>) -> &'r [u8] {
        match self.predictor {
            Predictor::None if self.bits == self.encoding.size * 8 => return row,
            Predictor::None => codec::unpack(row, self.bits, self.encoding, scratch),
            Predictor::FloatingPoint => {
                codec::regroup(row, self.encoding, self.interleaved, scratch)
            }
            Predictor::Horizontal => {
                codec::add_up(row, self.encoding, self.interleaved);
                return row;
            }
        }
        scratch
    }
}

/// The bits in a sample, and its encoding once it is widened to whole bytes.
fn encoding(directory: Directory) -> Result<(usize, Encoding)> {
    let common = |tag: Tag| {
        let first = directory.number(tag)?.unwrap_or(1);
        match directory.numbers(tag)?.all(|it| it == first as u64) {
            true => Ok(first),
            false => Err(Error::invalid(format!("{tag:?}"), "mixed", "the same for every band")),
        }
    };
    let (format, bits) = (common(Tag::SampleFormat)?, common(Tag::BitsPerSample)?);
    let kind = match (format, bits) {
        (1 | 4, 1..=16 | 32 | 64) => Kind::Unsigned,
        (2, 8 | 16 | 32 | 64) => Kind::Signed,
        (3, 16 | 32 | 64) => Kind::Float,
        _ => {
            let kind = if matches!(format, 5 | 6) { "a complex number" } else { "a number" };
            let expected =
                "a real number of 8, 16, 32 or 64 bits, or an unsigned one of fewer than 16";
            return Err(Error::invalid("a sample", format!("{kind} of {bits} bits"), expected));
        }
    };
    Ok((bits, Encoding { kind, size: bits.div_ceil(8), big_endian: directory.file.big_endian }))
}
