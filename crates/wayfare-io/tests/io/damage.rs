//! Files that are damaged, or that claim more than they hold.

use std::fs;

use wayfare_io::{ReadOptions, open_map, read_all, read_map};

use crate::{fixture_names, fixtures, options, refuses};

/// Files that claim `side` x `side` cells and hold next to none.
fn boasts(side: u32) -> [(&'static str, Vec<u8>); 4] {
    let header = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({side}, {side})}}");
    let npy = [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes()].concat();
    let asc = format!("ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 1\n1");

    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, side, side).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 0x9c]).unwrap();
    drop(writer);

    let tiff = tiff(&[(256, side), (257, side), (258, 8), (259, 8), (273, 0), (279, 8)]);
    [("big.npy", npy), ("big.asc", asc.into()), ("big.png", png), ("big.tif", tiff)]
}

/// A TIFF file that has only these tags, each with one number.
fn tiff(tags: &[(u16, u32)]) -> Vec<u8> {
    let mut file = b"II*\0\x08\0\0\0".to_vec();
    file.extend((tags.len() as u16).to_le_bytes());
    for (tag, value) in tags {
        file.extend([&tag.to_le_bytes()[..], &[4, 0, 1, 0, 0, 0], &value.to_le_bytes()].concat());
    }
    // The next directory is this one again.
    [file, vec![8, 0, 0, 0]].concat()
}

#[test]
fn a_claim_past_the_budget_is_a_limit() {
    for (name, bytes) in boasts(2_000_000) {
        let error = read_map(name, &bytes, &ReadOptions::default()).unwrap_err();
        assert!(error.is_limit() && error.to_string().contains("3.6 TiB"), "{error}");
    }
}

#[test]
fn a_claim_past_the_file_is_bad_input_whatever_the_budget() {
    for (name, bytes) in boasts(2_000_000) {
        let error = read_map(name, &bytes, &options(|it| it.max_memory = u64::MAX)).unwrap_err();
        assert!(!error.is_limit(), "{error}");
    }
}

#[test]
fn a_file_or_stream_past_the_budget_is_a_limit() {
    assert!(read_all("endless", std::io::repeat(b'1'), 1 << 16).unwrap_err().is_limit());
    let small = options(|it| it.max_memory = 100);
    assert!(open_map(&fixtures().join("ramp-u1.npy"), &small).unwrap_err().is_limit());
}

#[test]
fn one_long_row_cannot_pad_a_small_file_to_a_huge_board() {
    let text = format!("S {}\n{}", "#".repeat(100_000), "# \n".repeat(100_000));
    assert!(read_map("map.txt", text.as_bytes(), &ReadOptions::default()).unwrap_err().is_limit());
}

#[test]
fn a_loop_of_directories_ends() {
    let file = tiff(&[(256, 1), (257, 1), (258, 8), (273, 2), (279, 1)]);
    assert_eq!(crate::read("loop.tif", file).board.weight((0, 0)), Some(42.0));
}

#[test]
fn half_a_raster_is_refused() {
    for name in ["ramp-u1.npy", "ramp-grey.png", "ramp-plain.tif", "ramp-lzw-tiles.tif"] {
        let bytes = fs::read(fixtures().join(name)).unwrap();
        refuses(name, &bytes[..bytes.len() / 2], name);
    }
}

#[test]
fn no_damage_causes_a_panic_or_an_unprintable_message() {
    let mut random = fastrand::Rng::with_seed(7);
    let rasters =
        fixture_names().into_iter().map(|name| (fs::read(fixtures().join(&name)).unwrap(), name));
    let texts =
        crate::docs::examples().into_iter().map(|(name, text, _)| (text.into_bytes(), name));
    for (clean, name) in rasters.chain(texts) {
        // Half of the damage goes to the start, where most formats keep their header.
        for reach in [clean.len().min(300), clean.len()].repeat(300) {
            let mut bytes = clean.clone();
            for _ in 0..random.usize(1..4) {
                let choices = [0, 0xff, random.u8(..), clean[random.usize(..clean.len())]];
                bytes[random.usize(..reach)] = random.choice(choices).unwrap();
            }
            let said = match read_map(&name, &bytes, &options(|it| it.max_memory = 1 << 20)) {
                Ok(map) => map.notes.concat(),
                Err(error) => error.to_string(),
            };
            assert!(!said.contains(char::is_control), "{said:?}");
        }
    }
}

#[test]
fn a_palette_with_part_of_a_colour_is_refused() {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 1, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&[1, 2, 3, 4]);
    encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
    refuses("map.png", png, "its palette");
}
