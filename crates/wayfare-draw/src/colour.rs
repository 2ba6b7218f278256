//! Colours. Every ramp runs one way in lightness, so it reads in grey and with any colour vision.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rgb(pub(crate) [u8; 3]);

pub(crate) const PAPER: Rgb = Rgb::hex(0xffffff);
pub(crate) const INK: Rgb = Rgb::hex(0x1c2230);
pub(crate) const FLOOR: Rgb = Rgb::hex(0xf1f1ee);
pub(crate) const WALL: Rgb = Rgb::hex(0x363c4a);
pub(crate) const WAYPOINT: Rgb = Rgb::hex(0xf0e442);
pub(crate) const UNREACHED: Rgb = Rgb::hex(0xd5d7db);

/// Light to heavy. It is muted, and stops short of the walls' darkness, so that routes stand out.
pub(crate) const WEIGHTS: &[Rgb] = &ramp([0xfaf0cd, 0xd3e0b0, 0x9bc5a8, 0x66a2a6, 0x4a7896]);
/// Cheap to dear, through samples of viridis.
pub(crate) const COSTS: &[Rgb] =
    &ramp([0xfde725, 0x90d743, 0x35b779, 0x21918c, 0x31688e, 0x443983]);
/// Okabe and Ito's set, for things that have no order.
pub(crate) const DISTINCT: &[Rgb] =
    &ramp([0xd55e00, 0x0072b2, 0xe69f00, 0xcc79a7, 0x009e73, 0x56b4e9, 0x1c2230, 0xf0e442]);
/// Early to late, for more states than there are distinct colours.
pub(crate) const SEQUENCE: &[Rgb] = &ramp([0xf5a623, 0xe2572c, 0xb52a6c, 0x5c1a8e]);

const fn ramp<const N: usize>(codes: [u32; N]) -> [Rgb; N] {
    let mut colours = [PAPER; N];
    let mut index = 0;
    while index < N {
        colours[index] = Rgb::hex(codes[index]);
        index += 1;
    }
    colours
}

impl Rgb {
    const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// The colour at `share`, from 0 to 1, of the way along a ramp.
    pub(crate) fn along(ramp: &[Self], share: f64) -> Self {
        let place = share.clamp(0.0, 1.0) * (ramp.len() - 1) as f64;
        let stop = (place as usize).min(ramp.len() - 2);
        ramp[stop].mix(ramp[stop + 1], place - stop as f64)
    }

    /// The mean of some colours.
    pub(crate) fn mean(colours: impl Iterator<Item = Self>) -> Self {
        let (sums, count) = colours.fold(([0; 3], 0), |(sums, count), colour| {
            ([0, 1, 2].map(|channel| sums[channel] + u32::from(colour.0[channel])), count + 1)
        });
        Self(sums.map(|sum| (sum / count.max(1)) as u8))
    }

    /// This colour with `share`, from 0 to 1, of another.
    pub(crate) fn mix(self, other: Self, share: f64) -> Self {
        Self([0, 1, 2].map(|channel| {
            let (from, to) = (f64::from(self.0[channel]), f64::from(other.0[channel]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }

    /// From 0 for black to 1 for white.
    pub(crate) fn lightness(self) -> f64 {
        let [red, green, blue] = self.0.map(f64::from);
        (0.299 * red + 0.587 * green + 0.114 * blue) / 255.0
    }

    /// A colour for text on this one.
    pub(crate) fn contrast(self) -> Self {
        if self.lightness() > 0.55 { INK } else { PAPER }
    }

    /// The nearest of the 256 colours that nearly every terminal has.
    pub(crate) fn terminal_code(self) -> u8 {
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        let nearest = |channel: u8| (0..6).min_by_key(|&it| LEVELS[it].abs_diff(channel));
        let cube = self.0.map(|channel| nearest(channel).unwrap_or(0));
        let grey = ((self.lightness() * 255.0 - 3.0) / 10.0).clamp(0.0, 23.0) as u8;
        let error = |shown: [u8; 3]| -> u32 {
            shown.iter().zip(self.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        // Greys lie closer together than the cube's colours, and would win most pale tints.
        if 2 * error([8 + 10 * grey; 3]) < error(cube.map(|level| LEVELS[level])) {
            232 + grey
        } else {
            (16 + 36 * cube[0] + 6 * cube[1] + cube[2]) as u8
        }
    }
}

/// As CSS writes it.
impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
