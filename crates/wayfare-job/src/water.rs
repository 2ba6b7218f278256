//! The water of a Moving AI map, which never meets the land. A map is read with its water blocked,
//! and a search whose starts are all afloat has the land blocked instead.

use std::collections::HashSet;

use wayfare::{End, Position, Value};
use wayfare_io::Format;

use crate::error::Result;
use crate::front_end::{FrontEnd, Notes};
use crate::job::Job;
use crate::maps::Maps;
use crate::source::Source;
use crate::spec::Spec;

const WATER: char = 'W';

impl Maps {
    /// Whether a search from these cells runs over the water alone. It does not if the spec has
    /// blocked the water or given it a weight.
    pub fn is_afloat(&self, starts: &[Position], spec: &Spec) -> bool {
        let (board, water) = (&self.map.board, Value::from(WATER));
        let is_water = |&at| board.value(at).as_ref() == Some(&water) && board.weight(at).is_none();
        self.map.format == Format::MovingAi
            && !spec.blocked.contains(&water)
            && !starts.is_empty()
            && starts.iter().all(is_water)
    }

    /// Takes to the water if the spec's own search begins there. A field may begin at its goals.
    pub(crate) fn follow_starts(&mut self, spec: &Spec) {
        let side = if spec.names(End::Start) { End::Start } else { End::Goal };
        if self.map.format == Format::MovingAi
            && spec.names(side)
            && self
                .ends(side, spec.ends(side), spec, &Notes::default())
                .is_ok_and(|ends| self.is_afloat(&ends.cells, spec))
        {
            self.take_to_water();
        }
    }

    fn take_to_water(&mut self) {
        let board = &mut self.map.board;
        let open = board.positions().filter(|&at| board.weight(at).is_some());
        let land: HashSet<_> = open.filter_map(|at| board.value(at)).collect();
        land.into_iter().for_each(|value| board.block(value));
        board.set_weight(WATER, 1.0);
    }
}

impl Job {
    /// The same job for starts that are [afloat](Maps::is_afloat). A rule serves one solver, so this
    /// loads the spec's rule again.
    pub fn over_water(&self, spec: &Spec, front: &impl FrontEnd) -> Result<Self> {
        let source = Source::Map(self.maps.map.clone().into());
        let (mut maps, rule) = crate::load(&source, spec, 0, front)?;
        maps.take_to_water();
        Self::new(maps, rule, spec, None, front)
    }
}
