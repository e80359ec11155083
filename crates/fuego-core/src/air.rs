//! The aircraft of a battle (A1-A8).

use crate::Side;
use crate::rules::Ordnance;

/// The most kinds of ordnance that one aircraft carries.
pub const MAX_STORES: usize = 4;

#[derive(Clone, Debug)]
pub struct Air {
    /// The types that each side draws from.
    pub fleets: [Vec<Aircraft>; 2],
    /// A3: the side that has air superiority.
    pub superior: Option<Side>,
}

#[derive(Clone, Debug)]
pub struct Aircraft {
    pub name: String,
    pub stores: Vec<Store>,
}

/// One kind of ordnance on an aircraft.
#[derive(Clone, Debug)]
pub struct Store {
    pub name: String,
    pub ordnance: Ordnance,
    pub count: u8,
}
