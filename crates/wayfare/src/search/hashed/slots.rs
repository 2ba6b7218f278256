//! What a search remembers of each cell and group, to drop dominated labels.
//!
//! Slots begin in a hash table, so that a short search on a large board costs little. Once a search
//! has proved long, the groups met so far move to an array, which is several times faster.

use rustc_hash::FxHashMap;

use crate::Board;
use crate::search::pages::Pages;

const MAX_ARRAY_BYTES: u64 = 1 << 30;

/// The cost and number of the label queued last, and the lowest number of any label settled.
type Slot = [f64; 3];

/// NaN compares false, so it stands for no label.
const EMPTY: Slot = [f64::NAN; 3];

pub(super) struct Slots {
    hashed: FxHashMap<(u64, u64), Slot>,
    /// The first `width` groups of each cell.
    array: Pages<Slot>,
    width: u64,
    max_width: u64,
    area: usize,
    /// Uses left before the array is made.
    uses_left: u64,
}

impl Slots {
    /// Slots whose array takes `room` bytes at most.
    pub(super) fn new(board: &Board, room: u64) -> Self {
        let slots = room.min(MAX_ARRAY_BYTES) / size_of::<Slot>() as u64;
        Self {
            hashed: FxHashMap::default(),
            array: Pages::zeroed(0),
            width: 0,
            max_width: if board.is_sparse() { 0 } else { slots / board.area() },
            area: board.area() as usize,
            uses_left: board.area() / 8 + 1,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        // While a hash table grows, the old one and the new one are both alive.
        let hashed = 2 * self.hashed.capacity() * size_of::<((u64, u64), Slot)>();
        (size_of_val(&self.array[..]) + hashed) as u64
    }

    /// Notes a new label, unless a known one dominates it.
    #[inline]
    pub(super) fn admit(&mut self, cell: u64, group: u64, cost: f64, number: f64) -> bool {
        let [queued_cost, queued_number, settled] = self.get(cell, group);
        let dominated = *settled <= number || (*queued_cost <= cost && *queued_number <= number);
        if !dominated {
            (*queued_cost, *queued_number) = (cost, number);
        }
        !dominated
    }

    /// Notes a label that has left the queue, unless an earlier one dominates it.
    #[inline]
    pub(super) fn settle(&mut self, cell: u64, group: u64, number: f64) -> bool {
        let [_, _, settled] = self.get(cell, group);
        let dominated = *settled <= number;
        if !dominated {
            *settled = number;
        }
        !dominated
    }

    #[inline]
    fn get(&mut self, cell: u64, group: u64) -> &mut Slot {
        self.uses_left = self.uses_left.wrapping_sub(1);
        if self.uses_left == 0 {
            self.make_array();
        }
        if group < self.width {
            &mut self.array[cell as usize * self.width as usize + group as usize]
        } else {
            self.hashed.entry((cell, group)).or_insert(EMPTY)
        }
    }

    #[cold]
    fn make_array(&mut self) {
        let groups = self.hashed.keys().map(|&(_, group)| group + 1).max().unwrap_or(0);
        self.width = groups.min(self.max_width);
        self.array = Pages::filled(EMPTY, self.area * self.width as usize);
        for ((cell, group), slot) in std::mem::take(&mut self.hashed) {
            *self.get(cell, group) = slot;
        }
    }
}
