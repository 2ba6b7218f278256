//! A raster as GeoTIFF.
//!
//! The file is streamed: header, directory, the values too long for the directory, and the strips.

use std::io::{self, Write};
use std::mem;

use super::sample::Sample;
use super::strips::Strips;
use crate::Georeference;
use crate::tags::{ASCII, DOUBLE, LONG, LONG8, SHORT, Tag};

/// Classic TIFF has 32-bit offsets. This leaves room for the tags.
const MAX_CLASSIC_BYTES: u64 = 4_000_000_000;

const DEFLATE: u16 = 8;

struct Entry {
    tag: Tag,
    kind: u16,
    count: usize,
    bytes: Vec<u8>,
}

impl Entry {
    fn new<const N: usize>(tag: Tag, kind: u16, values: impl IntoIterator<Item = [u8; N]>) -> Self {
        let bytes: Vec<u8> = values.into_iter().flatten().collect();
        Self { tag, kind, count: bytes.len() / N, bytes }
    }

    fn shorts(tag: Tag, values: &[u16]) -> Self {
        Self::new(tag, SHORT, values.iter().map(|it| it.to_le_bytes()))
    }

    fn doubles(tag: Tag, values: &[f64]) -> Self {
        Self::new(tag, DOUBLE, values.iter().map(|it| it.to_le_bytes()))
    }

    fn text(tag: Tag, text: &[u8]) -> Self {
        Self::new(tag, ASCII, text.iter().chain(text.first().map(|_| &0)).map(|&byte| [byte]))
    }

    fn sizes(tag: Tag, is_big: bool, values: impl IntoIterator<Item = usize>) -> Self {
        match is_big {
            true => Self::new(tag, LONG8, values.into_iter().map(|it| (it as u64).to_le_bytes())),
            false => Self::new(tag, LONG, values.into_iter().map(|it| (it as u32).to_le_bytes())),
        }
    }
}

pub(crate) fn write<T: Sample>(
    out: &mut dyn Write,
    cells: &[T],
    cols: usize,
    nodata: T,
    georeference: Option<&Georeference>,
) -> io::Result<()> {
    write_as(size_of_val(cells) as u64 > MAX_CLASSIC_BYTES, out, cells, cols, nodata, georeference)
}

fn write_as<T: Sample>(
    is_big: bool,
    out: &mut dyn Write,
    cells: &[T],
    cols: usize,
    nodata: T,
    georeference: Option<&Georeference>,
) -> io::Result<()> {
    let strips = Strips::new(cells, cols, nodata)?;
    let sample_format = if T::IS_FLOAT { 3 } else { 2 };
    let head = |first_strip: usize| {
        let offsets = strips
            .sizes
            .iter()
            .scan(first_strip, |next, size| Some(mem::replace(next, *next + size)));
        let mut entries = vec![
            Entry::sizes(Tag::ImageWidth, false, [cols]),
            Entry::sizes(Tag::ImageLength, false, [cells.len() / cols]),
            Entry::shorts(Tag::BitsPerSample, &[8 * size_of::<T>() as u16]),
            Entry::shorts(Tag::Compression, &[DEFLATE]),
            Entry::shorts(Tag::Photometric, &[1]),
            Entry::sizes(Tag::StripOffsets, is_big, offsets),
            Entry::shorts(Tag::SamplesPerPixel, &[1]),
            Entry::sizes(Tag::RowsPerStrip, false, [strips.rows]),
            Entry::sizes(Tag::StripByteCounts, is_big, strips.sizes.iter().copied()),
            Entry::shorts(Tag::PlanarConfiguration, &[1]),
            Entry::shorts(Tag::SampleFormat, &[sample_format]),
        ];
        entries.extend(georeference.into_iter().flat_map(geo_entries));
        entries.push(Entry::text(Tag::GdalNodata, nodata.into().to_string().as_bytes()));
        entries.retain(|entry| entry.count > 0);
        head(&entries, is_big)
    };
    out.write_all(&head(head(0).len()))?;
    strips.write(out)
}

fn geo_entries(georeference: &Georeference) -> Vec<Entry> {
    let Georeference { per_col, per_row, system, .. } = georeference;
    let (x, y) =
        if system.ties_centres() { georeference.centre((0, 0)) } else { georeference.origin };
    let mut entries = match georeference.upright_cell() {
        Some((height, width)) => vec![
            Entry::doubles(Tag::ModelPixelScale, &[width, height, 0.0]),
            Entry::doubles(Tag::ModelTiepoint, &[0.0, 0.0, 0.0, x, y, 0.0]),
        ],
        None => {
            let matrix = [
                [per_col.0, per_row.0, 0.0, x],
                [per_col.1, per_row.1, 0.0, y],
                [0.0; 4],
                [0.0, 0.0, 0.0, 1.0],
            ];
            vec![Entry::doubles(Tag::ModelTransformation, matrix.as_flattened())]
        }
    };
    entries.extend([
        Entry::shorts(Tag::GeoKeyDirectory, &system.keys),
        Entry::doubles(Tag::GeoDoubleParams, &system.doubles),
        Entry::text(Tag::GeoAsciiParams, &system.text),
    ]);
    entries
}

/// All that comes before the samples. The entries must be in the order of their tags.
fn head(entries: &[Entry], is_big: bool) -> Vec<u8> {
    let (magic, word, count_size): (&[u8], _, _) =
        if is_big { (b"II+\0\x08\0\0\0", 8, 8) } else { (b"II*\0", 4, 2) };
    let number = |number: usize, size: usize| (number as u64).to_le_bytes().into_iter().take(size);
    let mut head = magic.to_vec();
    head.extend(number(2 * word, word).chain(number(entries.len(), count_size)));
    let end = (head.len() + entries.len() * (4 + 2 * word) + word).next_multiple_of(8);
    let mut long_values = Vec::new();
    for Entry { tag, kind, count, bytes } in entries {
        head.extend(
            [*tag as u16, *kind].into_iter().flat_map(u16::to_le_bytes).chain(number(*count, word)),
        );
        if bytes.len() <= word {
            head.extend(bytes.iter().copied().chain(number(0, word - bytes.len())));
        } else {
            head.extend(number(end + long_values.len(), word));
            long_values.extend(bytes);
            long_values.resize(long_values.len().next_multiple_of(8), 0);
        }
    }
    // The zeros include the offset of the next directory, of which there is none.
    head.resize(end, 0);
    [head, long_values].concat()
}

#[cfg(test)]
mod tests {
    use crate::{ReadOptions, read_map};

    #[test]
    fn a_big_tiff_reads_back() {
        let mut file = Vec::new();
        super::write_as(true, &mut file, &[0.0, 1.5, f64::INFINITY, 4.0], 2, -1.0, None).unwrap();
        assert!(file.starts_with(b"II+"));
        let board = read_map("big.tif", &file, &ReadOptions::default()).unwrap().board;
        let weights: Vec<_> = board.positions().map(|at| board.weight(at)).collect();
        assert_eq!(weights, [Some(0.0), Some(1.5), None, Some(4.0)]);
    }

    #[test]
    fn strips_read_back_whether_held_or_not_and_packed_or_stored() {
        let mut dice = fastrand::Rng::with_seed(1);
        let cost =
            |cell: u32| if cell < 20_000 { f64::from(cell / 99) } else { dice.f64().exp() * 1e9 };
        let (costs, mut file): (Vec<_>, _) = ((0..40_100).map(cost).collect(), Vec::new());
        super::write(&mut file, &costs, 100, -1.0, None).unwrap();
        assert!(file.len() < size_of_val(&costs[..]) * 6 / 10);
        let board = read_map("many.tif", &file, &ReadOptions::default()).unwrap().board;
        assert!(board.positions().filter_map(|at| board.weight(at)).eq(costs));
    }
}
