//! Maps of the editor Tiled, saved as JSON. A cell's value is the global id of its tile.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::Deserialize;
use wayfare::Board;

use crate::read::cells::Cells;
use crate::read::context::Context;
use crate::text::quote;
use crate::{Error, Result, message};

/// The four bits above these say how a tile is flipped or turned.
const ID_BITS: u32 = 0x0fff_ffff;

/// The most that a byte of the file takes while it is parsed.
const BYTES_PER_BYTE: u64 = 32;

#[derive(Deserialize)]
struct TileMap {
    orientation: Option<String>,
    #[serde(default)]
    infinite: bool,
    width: usize,
    height: usize,
    layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer {
    name: String,
    data: Option<Data>,
    compression: String,
    objects: Vec<serde::de::IgnoredAny>,
    /// Those of a group.
    layers: Vec<Self>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Data {
    Ids(Vec<u32>),
    Packed(String),
}

/// `None` for an object that is no Tiled map, however much it looks like one.
pub(super) fn read(text: &str, context: &mut Context) -> Result<Option<Board>> {
    let has = |word| text.contains(word);
    if !(has("\"layers\"") && (has("\"tilelayer\"") || has("\"tilesets\""))) {
        return Ok(None);
    }
    context.afford((text.len(), 1), BYTES_PER_BYTE)?;
    let map: TileMap = match serde_json::from_str(text) {
        Ok(map) => map,
        Err(cause) => {
            let line = cause.line();
            context.note(format!(
                "read it as plain JSON, since line {line} is not as Tiled writes it"
            ));
            return Ok(None);
        }
    };
    check_shape(&map, context)?;
    let layers = flattened(&map.layers);
    let tiled: Vec<_> = layers.iter().filter_map(|it| Some((*it, it.data.as_ref()?))).collect();
    if tiled.is_empty() {
        return Err(Error::invalid("the number of tile layers", 0, "at least 1"));
    }
    let (layer, data) = context.choose(tiled, |(layer, _)| quote(&layer.name))?;
    let board = board(layer, data, (map.height, map.width), context)?;
    if layers.iter().any(|layer| !layer.objects.is_empty()) {
        context.note(message!("read only tiles, and no objects; `from` and `to` name the ends"));
    }
    if board.holds(0) && !context.options.symbols.contains(&0.into()) {
        context.note(message!("read empty tiles as 0, which is free (`blocked=0` blocks them)"));
    }
    Ok(Some(board))
}

fn check_shape(map: &TileMap, context: &Context) -> Result<()> {
    let (found, expected) = match map.orientation.as_deref() {
        Some(other) if !matches!(other, "orthogonal" | "isometric") => {
            (quote(other), "orthogonal or isometric, whose tiles are a square grid".into())
        }
        _ if map.infinite => {
            ("infinite".into(), "a fixed size; untick Infinite in Map Properties".into())
        }
        _ if context.options.floors => ("flat".into(), message!("a list of floors with `floors`")),
        _ => return Ok(()),
    };
    Err(Error::invalid("the Tiled map", found, expected))
}

/// Every layer, with those of a group after it.
fn flattened(layers: &[Layer]) -> Vec<&Layer> {
    layers.iter().flat_map(|layer| [vec![layer], flattened(&layer.layers)].concat()).collect()
}

fn board(layer: &Layer, data: &Data, shape: (usize, usize), context: &Context) -> Result<Board> {
    let what = format!("the layer {}", quote(&layer.name));
    let area = context.afford(shape, 3 * size_of::<u32>() as u64)?;
    let ids = match data {
        Data::Ids(ids) => ids,
        Data::Packed(text) => &unpack(text, &layer.compression, area).map_err(|cause| {
            let expected = "Base64, with no compression or with zlib, gzip or zstd";
            Error::unreadable(&what, cause, expected)
        })?,
    };
    if ids.len() != area {
        let found = if ids.len() < area { "too short" } else { "too long" };
        return Err(Error::invalid(what, found, format!("{} x {} tiles", shape.0, shape.1)));
    }
    let mut cells = Cells::new(shape, context)?;
    ids.iter().try_for_each(|id| cells.push_number((id & ID_BITS).into()))?;
    cells.finish()
}

/// The ids, up to one more than `area`.
fn unpack(text: &str, compression: &str, area: usize) -> io::Result<Vec<u32>> {
    let packed = &*BASE64.decode(text.trim()).map_err(io::Error::other)?;
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(io::Error::other)?)
        }
        other => return Err(io::Error::other(format!("its compression is {}", quote(other)))),
    };
    let mut bytes = Vec::new();
    stream.take(((area + 1) * size_of::<u32>()) as u64).read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
