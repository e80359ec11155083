use crate::Weights;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Classic {
    Standard,
    Turtle,
    Rush,
}

impl Classic {
    pub(crate) fn weights(self) -> Weights {
        let w = Weights::standard();
        match self {
            Self::Standard => w,
            Self::Turtle => Weights { moves: false, ..w },
            Self::Rush => Weights {
                postures: false,
                headlong: true,
                caution: 0.02,
                advance: 2.0,
                assault: 3.0,
                patience: 10.0,
                range: 0.0,
                smoke: 0.0,
                fate: 0.0,
                hiding: 0.0,
                hold_fire: 0.0,
                unpin: 10.0,
                dread: 0.0,
                ..w
            },
        }
    }
}
