//! The water of a Moving AI map, which never meets the land. A map is read with its water blocked,
//! and a search whose starts are all afloat has the land blocked instead.

use std::collections::HashSet;

use wayfare::{End, Position};
use wayfare_io::Format;

use crate::error::Result;
use crate::front_end::{FrontEnd, Notes};
use crate::job::Job;
use crate::maps::Maps;
use crate::source::Source;
use crate::spec::Spec;

const WATER: char = 'W';
const LAND: &[char] = &['.', 'G', 'S'];

impl Maps {
    /// Whether any search could be [afloat](Self::is_afloat). None can if the spec has blocked the
    /// water or given it a weight.
    pub fn has_water(&self, spec: &Spec) -> bool {
        self.map.format == Format::MovingAi
            && self.map.board.weight_of(WATER).is_none()
            && !spec.blocked.contains(&WATER.into())
    }

    /// Whether a search from these cells runs over the water alone.
    pub fn is_afloat(&self, starts: &[Position], spec: &Spec) -> bool {
        let is_water = |&at| self.map.board.value(at) == Some(WATER.into());
        self.has_water(spec) && !starts.is_empty() && starts.iter().all(is_water)
    }

    /// Whether the spec's own search does. A field may begin at its goals.
    pub fn begins_afloat(&self, spec: &Spec) -> bool {
        let side = if spec.names(End::Start) { End::Start } else { End::Goal };
        let ends = || self.ends(side, spec.ends(side), spec, &Notes::default());
        self.has_water(spec)
            && spec.names(side)
            && ends().is_ok_and(|ends| self.is_afloat(&ends.cells, spec))
    }

    pub(crate) fn follow_starts(&mut self, spec: &Spec) {
        if self.begins_afloat(spec) {
            self.take_to_water(spec);
        }
    }

    /// Whether a cell is water, or else land while the water is open.
    pub(crate) fn is_across_shore(&self, at: Position) -> bool {
        let (board, is_moving_ai) = (&self.map.board, self.map.format == Format::MovingAi);
        let is_afloat = board.weight_of(WATER).is_some() && board.weight_of(LAND[0]).is_none();
        let across = if is_afloat { LAND } else { &[WATER] };
        is_moving_ai
            && board.holds(WATER)
            && across.iter().any(|&symbol| board.value(at) == Some(symbol.into()))
    }

    /// Opens the water, and blocks the land.
    pub fn take_to_water(&mut self, spec: &Spec) {
        let board = &mut self.map.board;
        let open = board.positions().filter(|&at| board.weight(at).is_some());
        let land: HashSet<_> = open.filter_map(|at| board.value(at)).collect();
        land.into_iter().for_each(|value| board.block(value));
        board.set_weight(WATER, spec.other_weight.unwrap_or(1.0));
    }
}

impl Job {
    /// The same job for starts that are [afloat](Maps::is_afloat). A rule serves one solver, so this
    /// loads the spec's rule again.
    pub fn over_water(&self, spec: &Spec, front: &impl FrontEnd) -> Result<Self> {
        let source = Source::Map(self.maps.map.clone().into());
        let (mut maps, rule) = crate::load(&source, spec, 0, front)?;
        maps.take_to_water(spec);
        Self::new(maps, rule, spec, None, front)
    }
}
