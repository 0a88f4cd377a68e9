//! window.toml: where the window was left. It is apart from the settings, which a player may carry to another machine.

use serde::{Deserialize, Serialize};

use crate::files::envelope::Stored;

/// In the desktop's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Placement {
    pub size: Option<[i32; 2]>,
    /// Its top left.
    pub corner: Option<[i32; 2]>,
}

impl Stored for Placement {
    const FORMAT: &str = "cavein window";
    const VERSION: u32 = 1;
}
